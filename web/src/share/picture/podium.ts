// A tournament's podium. Each step is half a tile, whose pips are the place.

import { drawFace, type Portrait, spread } from "./face";
import {
  COLOURS,
  type Context,
  drawAt,
  drawCourtyard,
  drawCup,
  drawFooter,
  drawPips,
  fillBox,
  gradient,
  MIDDLE,
  withShadow,
} from "./scene";
import { drawText } from "./text";

interface PairNames {
  name: string;
  /** Empty if the name is made of theirs. */
  players: string;
  portraits: Portrait[];
}

export interface Podium {
  title: string;
  /** For the first three places. Pairs may share one, and leave the next empty. */
  places: PairNames[][];
  footnotes: string[];
}

const TABLE_TOP = 846;
const FLOOR = 924;
const STEP_WIDTH = 324;
const STEPS = [
  { x: MIDDLE, top: 676, metal: COLOURS.gold },
  { x: MIDDLE - STEP_WIDTH - 14, top: 730, metal: "#d5dde2" },
  { x: MIDDLE + STEP_WIDTH + 14, top: 768, metal: "#eeb07c" },
] as const;
/** The winners' names have the whole width above this line, and the others' their columns below it. */
const WINNERS_FLOOR = 404;
/** More faces than this, on a shared step, would be too small to know. */
const MAX_FACES = 4;

type Step = (typeof STEPS)[number];

export function drawPodium(ctx: Context, { title, places, footnotes }: Podium): void {
  drawCourtyard(ctx, TABLE_TOP);
  drawText(ctx, [title], { x: MIDDLE, y: 80, width: 960, height: 120, largest: 64, colour: COLOURS.ivory });
  for (const [index, step] of STEPS.entries()) {
    drawStep(ctx, step, index + 1);
    drawFaces(ctx, step, index === 0 ? 72 : 56, places[index] ?? []);
    const room =
      index === 0
        ? { ceiling: 208, floor: WINNERS_FLOOR, width: 960, largest: 100 }
        : { ceiling: WINNERS_FLOOR + 20, floor: step.top - 134, width: STEP_WIDTH - 8, largest: 52 };
    drawPairs(ctx, step, room, places[index] ?? []);
  }
  drawAt(ctx, MIDDLE, STEPS[0].top - 148, { scale: 1.1 }, () => drawCup(ctx));
  drawFooter(ctx, footnotes);
}

function drawStep(ctx: Context, { x, top, metal }: Step, place: number): void {
  const [left, height] = [x - STEP_WIDTH / 2, FLOOR - top];
  withShadow(ctx, 26, () => fillBox(ctx, [left, top, STEP_WIDTH, height + 12], 22, "#bfb08c"));
  fillBox(ctx, [left, top, STEP_WIDTH, 60], 22, metal);
  fillBox(
    ctx,
    [left, top + 18, STEP_WIDTH, height - 18],
    22,
    gradient(ctx, top, FLOOR, "#fffdf5", "#efe5cb"),
  );
  drawAt(ctx, x, top + 9 + height / 2, { scale: place === 1 ? 3 : 1.4 }, () => drawPips(ctx, place));
}

function drawFaces(ctx: Context, { x, top, metal }: Step, largest: number, pairs: PairNames[]): void {
  const portraits = pairs.flatMap((pair) => pair.portraits);
  if (portraits.length > MAX_FACES) return;
  const radius = Math.min(largest, STEP_WIDTH / 2.2 / portraits.length);
  for (const [index, middle] of spread(portraits.length, x, radius * 2.2).entries()) {
    drawFace(ctx, middle, top - radius, portraits[index] ?? [], { radius, ring: metal });
  }
}

type Room = Record<"ceiling" | "floor" | "width" | "largest", number>;

function drawPairs(ctx: Context, { x, metal }: Step, room: Room, pairs: PairNames[]): void {
  const { ceiling, width, largest } = room;
  const column = { x, width, drop: 1 };
  let { floor } = room;
  const players = pairs.length === 1 && pairs[0]?.players;
  if (players) {
    const small = { y: floor - 84, height: 84, largest: Math.max(32, largest * 0.4), weight: 500 };
    floor = drawText(ctx, [players], { ...column, ...small, colour: COLOURS.faint }).top - 6;
  }
  const names = pairs.map(({ name }, index) => (index < pairs.length - 1 ? `${name},` : name));
  drawText(ctx, names, {
    ...column,
    y: ceiling,
    height: floor - ceiling,
    largest,
    weight: 800,
    colour: metal,
  });
}
