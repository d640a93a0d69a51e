import { readStored, writeStored } from "../device/storage";

// Whoever has needed a lesson is new to the game, and is given the easiest puzzles first.

const KEY = "puzzle-beginner";

export function noteBeginner(): void {
  writeStored(KEY, true);
}

export function isBeginner(): boolean {
  return readStored(KEY) === true;
}
