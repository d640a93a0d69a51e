import { readStored, writeStored } from "../device/storage";
import { noteBeginner } from "../puzzles/beginner";
import type { Lesson } from "./course";

// How far this browser has got. Steps are stored by name, so that a release may add or move one.

const stepKey = ({ name }: Lesson) => `lesson:${name}:step`;
const doneKey = ({ name }: Lesson) => `lesson:${name}:done`;

export function isDone(lesson: Lesson): boolean {
  return readStored(doneKey(lesson)) === true;
}

/** The index of the step at which the lesson opens. */
export function stepReached(lesson: Lesson): number {
  const stored = readStored(stepKey(lesson));
  const index = lesson.steps.findIndex(({ name }) => name === stored);
  return Math.max(index, 0);
}

/** After its last step a lesson is done for good, and opens from its start again. */
export function noteStepDone(lesson: Lesson, index: number): void {
  const next = lesson.steps[index + 1];
  writeStored(stepKey(lesson), next?.name);
  if (next) return;
  writeStored(doneKey(lesson), true);
  noteBeginner();
}
