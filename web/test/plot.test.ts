import { expect, test } from "vitest";
import { plot } from "../src/ui/plot";

test("a rating's course is ruled at round numbers", () => {
  expect(plot([1500, 1575, 1450])).toEqual({
    levels: [1600, 1550, 1500, 1450],
    points: [
      { x: 0, y: 200 / 3 },
      { x: 50, y: 50 / 3 },
      { x: 100, y: 100 },
    ],
  });
});

test.each([[[1500]], [[1500, 1500]], [[1499, 1501]], [[-40, 3900]]])(
  "%j stays inside its frame",
  (ratings) => {
    const { points, levels } = plot(ratings);
    expect(levels.length).toBeGreaterThan(1);
    expect(levels.length).toBeLessThan(6);
    for (const value of points.flatMap(({ x, y }) => [x, y])) expect(value >= 0 && value <= 100).toBe(true);
  },
);
