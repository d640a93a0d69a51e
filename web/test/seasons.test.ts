import { expect, test } from "vitest";
import { nextDays, parsePoints } from "../src/seasons/draft";

test("a first season takes in this month's evenings, and a later one follows the last", () => {
  expect(nextDays("2026-09-17")).toEqual({ firstDay: "2026-09-01", lastDay: "2026-12-16" });
  expect(nextDays("2026-09-17", { lastDay: "2026-05-31" }).firstDay).toBe("2026-09-01");
  expect(nextDays("2026-09-17", { lastDay: "2026-09-17" }).firstDay).toBe("2026-09-18");
  expect(nextDays("2026-09-17", { lastDay: "2026-12-31" })).toEqual({
    firstDay: "2027-01-01",
    lastDay: "2027-04-01",
  });
});

test("points are whole numbers, with spaces or commas between them", () => {
  expect(parsePoints(" 10, 8;6\n0 ")).toEqual([10, 8, 6, 0]);
  expect(["", "10 8.5", "10 -1", "10001", "ten"].map(parsePoints)).toEqual(Array(5).fill(undefined));
});
