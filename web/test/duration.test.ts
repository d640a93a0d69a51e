import { expect, test } from "vitest";
import { durationOf } from "../src/messages/duration";

test.each([
  [45, "45 seconds"],
  [60, "1 minutes"],
  [90, "90 seconds"],
  [299, "5 minutes"],
  [3599, "60 minutes"],
  [86_399, "24 hours"],
  [7 * 86_400, "7 days"],
])("%i s is never told as less than it is", (seconds, descriptions) => {
  const span = durationOf(seconds);
  expect(`${span?.count} ${span?.unit}`).toBe(descriptions);
});

test("a century is for good", () => {
  expect(durationOf(876_000 * 3600)).toBeUndefined();
});
