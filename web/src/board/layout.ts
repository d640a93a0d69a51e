import { type Laid, type Line, suitAt } from "../game/line";
import { isDouble } from "../game/tile";
import { End } from "../gen/kozel/v1/round_pb";
import { type Lane, type Point, type Spot, snake } from "./snake";

export interface Layout {
  tiles: (Laid & Spot)[];
  ends: (Point & { end: End; suit: number })[];
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** How far from the middle a row may go before it turns: sideways, and up or down from a cross. */
export interface Reach {
  across: number;
  up: number;
}

export const PHONE: Reach = { across: 6, up: 5.5 };
export const WIDE: Reach = { across: 9.5, up: 5.5 };
/** Only for framing: the view starts close up, and draws back as the line grows. */
export const CLOSE: Reach = { across: 3, up: 2 };

const QUARTER_TURNS = new Map([
  [End.R, 0],
  [End.D, 1],
  [End.L, 2],
  [End.U, 3],
]);

/**
 * Every arm is the same snake, turned about the middle. Two arms have half of the table each, and the
 * four arms of a cross a quarter each, like a pinwheel. So no arm can run into another.
 */
export function layOut(line: Line | undefined, reach: Reach): Layout {
  if (!line) return { tiles: [], ends: [] };
  const upright = isDouble(line.middle.tile);
  const layout: Layout = { tiles: [{ ...line.middle, x: 0, y: 0, angle: upright ? 90 : 0 }], ends: [] };
  for (const [end, arm] of line.arms) {
    const turns = QUARTER_TURNS.get(end) ?? 0;
    const sideways = turns % 2 === 0;
    const lane: Lane =
      line.arms.size > 2
        ? { back: 2, reach: sideways ? reach.across + 1 : reach.up + 1 }
        : { back: -reach.across, reach: reach.across };
    const { spots, next } = snake(arm, upright && sideways ? 0 : 0.5, lane);
    arm.forEach((laid, index) => {
      const spot = spots[index] as Spot;
      layout.tiles.push({ ...laid, ...turn(spot, turns), angle: (spot.angle + 90 * turns) % 360 });
    });
    const suit = suitAt(line, end);
    if (suit !== undefined) layout.ends.push({ end, suit, ...turn(next, turns) });
  }
  return layout;
}

function turn({ x, y }: Point, quarters: number): Point {
  return quarters === 0 ? { x, y } : turn({ x: -y, y: x }, quarters - 1);
}

/** What a tile covers, or an end's mark, which has no angle. */
export function boxOf({ x, y, angle }: Point & { angle?: number }): Box {
  const [dx, dy] = angle === undefined ? [0.5, 0.5] : angle % 180 === 0 ? [1, 0.5] : [0.5, 1];
  return { left: x - dx, top: y - dy, right: x + dx, bottom: y + dy };
}

export function boundsOf({ tiles, ends }: Layout): Box {
  const boxes = [...tiles, ...ends].map(boxOf);
  const margin = 0.3;
  return {
    left: Math.min(0, ...boxes.map((box) => box.left)) - margin,
    top: Math.min(0, ...boxes.map((box) => box.top)) - margin,
    right: Math.max(0, ...boxes.map((box) => box.right)) + margin,
    bottom: Math.max(0, ...boxes.map((box) => box.bottom)) + margin,
  };
}

/**
 * The pixels to a half tile, and the pixel at which the middle lies, that show `bounds` on a table of
 * this size. The view stands still for as long as the line fits, then slides, and only then shrinks.
 */
export function framing(bounds: Box, reach: Reach, width: number, height: number): Point & { scale: number } {
  const scale = Math.min(
    width / Math.max(2 * reach.across + 1.6, bounds.right - bounds.left),
    height / Math.max(reach.up + 1.5, bounds.bottom - bounds.top),
  );
  const centred = (size: number, low: number, high: number) =>
    Math.min(Math.max(size / 2, -low * scale), size - high * scale);
  return {
    scale,
    x: centred(width, bounds.left, bounds.right),
    y: centred(height, bounds.top, bounds.bottom),
  };
}
