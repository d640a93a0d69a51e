import { expect, test } from "vitest";
import { nearestEnd } from "../src/board/dragging";

const CENTRES = { left: { x: 0, y: 0 }, right: { x: 100, y: 0 } };

test.each([
  [10, true, "left"],
  [90, true, "right"],
  [45, true, undefined],
  [45, false, "left"],
])("a tile dropped at %i, with a real choice %s, goes to %s", (x, mustBeClear, end) => {
  expect(nearestEnd({ x, y: 0 }, ["left", "right"], (name) => CENTRES[name], mustBeClear)).toBe(end);
});
