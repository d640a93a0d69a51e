import { expect, test } from "vitest";
import { writeStored } from "../src/device/storage";
import { isDone, noteStepDone, stepReached } from "../src/lessons/bookmarks";
import course from "../src/lessons/lessons.json";
import { lessons as en } from "../src/messages/en/lessons";
import { lessons as kk } from "../src/messages/kk/lessons";
import { lessons as ru } from "../src/messages/ru/lessons";

const STEPS = course.lessons.flatMap(({ steps }) => steps);

test("every step has words, and an explanation if it can be got wrong", () => {
  const needed = STEPS.map(({ name, legal, choices }) => [name, (legal ?? choices).length > 1]);
  expect(Object.entries(en.steps).map(([name, texts]) => [name, "wrong" in texts])).toEqual(needed);
});

test("the three languages name the same tiles and numbers", () => {
  const figures = ({ steps }: typeof en) =>
    Object.values(steps).flatMap((texts) =>
      Object.values(texts).map((text) => text.match(/\d+(-\d)?/g)?.sort()),
    );
  expect(figures(ru)).toEqual(figures(en));
  expect(figures(kk)).toEqual(figures(en));
});

test("a lesson opens where it was left, and stays done when it is taken again", () => {
  const [lesson, other] = course.lessons;
  noteStepDone(lesson, 1);
  expect([stepReached(lesson), isDone(lesson), stepReached(other)]).toEqual([2, false, 0]);
  noteStepDone(lesson, lesson.steps.length - 1);
  expect([stepReached(lesson), isDone(lesson), isDone(other)]).toEqual([0, true, false]);
  noteStepDone(lesson, 0);
  expect([stepReached(lesson), isDone(lesson)]).toEqual([1, true]);
  writeStored(`lesson:${lesson.name}:step`, "one that a release has removed");
  expect(stepReached(lesson)).toBe(0);
});
