import type { Laid } from "../game/line";
import { isDouble } from "../game/tile";

/** Lengths are in half tiles: a tile is 2 by 1. */
export interface Point {
  x: number;
  y: number;
}

/** A tile's centre, and the way its outer half points, in degrees clockwise from the x axis. */
export interface Spot extends Point {
  angle: number;
}

/** The least and the greatest x at which a half tile's centre may lie when a row turns. */
export interface Lane {
  back: number;
  reach: number;
}

/**
 * Lays one arm along the x axis, from a half tile whose centre is at `start`, and snakes it towards +y.
 * A tile's spot depends only on the tiles before it, so no tile moves when another is laid.
 * `next` is where the following tile would touch the arm.
 */
export function snake(arm: readonly Laid[], start: number, lane: Lane): { spots: Spot[]; next: Point } {
  let x = start;
  let y = 0;
  let heading = 1;
  let last: "along" | "across" | "corner" | "corner off a double" = "along";
  // A row goes on while it has room for the tile and for one more half: a double, or the corner.
  const hasRoom = () => (heading > 0 ? x + 3 <= lane.reach : x - 3 >= lane.back);
  const spots: Spot[] = [];

  for (const { tile } of arm) {
    const angle = heading > 0 ? 0 : 180;
    const turning: boolean = last === "corner" || last === "corner off a double";
    if (turning && (isDouble(tile) || last === "corner")) {
      // Below the corner tile, where a double lies across it and so along the new row.
      y += 1;
      spots.push({ x: isDouble(tile) ? x : x + heading / 2, y, angle });
      x += isDouble(tile) ? heading / 2 : heading;
      last = "along";
    } else if (isDouble(tile)) {
      x += heading;
      spots.push({ x, y, angle: 90 });
      last = "across";
    } else if (hasRoom()) {
      spots.push({ x: x + 1.5 * heading, y, angle });
      x += 2 * heading;
      last = "along";
    } else {
      const offDouble: boolean = last === "across";
      x += offDouble ? 0 : heading;
      y += offDouble ? 2.5 : 1;
      spots.push({ x, y: y - 0.5, angle: 90 });
      heading = -heading;
      last = offDouble ? "corner off a double" : "corner";
    }
  }

  if (last === "corner") return { spots, next: { x, y: y + 1 } };
  if (last === "across" && !hasRoom()) return { spots, next: { x, y: y + 1.5 } };
  return { spots, next: { x: x + heading, y } };
}
