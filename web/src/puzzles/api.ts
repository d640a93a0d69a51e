import { readStored, writeStored } from "../device/storage";
import { PuzzleService } from "../gen/kozel/v1/puzzle_pb";
import { clientOf } from "../net/connect";
import { newId } from "../net/requestId";

export const puzzles = clientOf(PuzzleService);

/** What the server knows this browser's solver by, until somebody signs in on it. */
export function deviceKey(): string {
  const stored = readStored<string>("puzzle-key");
  if (stored) return stored;
  const made = newId();
  writeStored("puzzle-key", made);
  return made;
}
