import { timestampDate } from "@bufbuild/protobuf/wkt";
import { expect, test } from "vitest";
import { periodOf } from "../src/moderation/period";

test("a period has the whole of its last day, in the reader's zone", () => {
  const { since, until } = periodOf("2026-12-31", "2026-12-31");
  expect([since, until].map((time) => time && timestampDate(time))).toEqual([
    new Date(2026, 11, 31),
    new Date(2027, 0, 1),
  ]);
});

test("an empty day is no bound, and a half-typed year is still a time", () => {
  expect(periodOf("", "")).toEqual({ since: undefined, until: undefined });
  expect(periodOf("0001-01-01", "").since?.seconds).toBe(0n);
});
