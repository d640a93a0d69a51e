// A match's result: the winners' faces, and on a slate the score and the goats in their horns.

import { drawFace, type Portrait, spread } from "./face";
import {
  COLOURS,
  type Context,
  drawAt,
  drawCourtyard,
  drawCup,
  drawFooter,
  drawTile,
  fillBox,
  gradient,
  MIDDLE,
  withShadow,
} from "./scene";
import { drawText } from "./text";

export interface Result {
  heading: string;
  /** The winners first. */
  sides: { name: string; score: number; isGoat: boolean; players: { name: string; portrait: Portrait }[] }[];
  /** Who the goats are, in words. */
  goats: string;
  /** Why it ended early, if it did. */
  cause?: string;
  lastTile?: string;
  footnotes: string[];
}

const TABLE_TOP = 668;
const CHALK = "#f1f0e6";

export function drawResult(ctx: Context, result: Result): void {
  drawCourtyard(ctx, TABLE_TOP);
  drawText(ctx, [result.heading], {
    x: MIDDLE,
    y: 84,
    width: 960,
    height: 116,
    largest: 96,
    weight: 800,
    colour: COLOURS.gold,
  });
  const winners = playersOf(result, false);
  const step = Math.min(winners.length > 1 ? 440 : 960, 1020 / winners.length);
  for (const [index, x] of spread(winners.length, MIDDLE, step).entries()) {
    const { name = "", portrait = [] } = winners[index] ?? {};
    drawFace(ctx, x, 334, portrait, { radius: 116, ring: COLOURS.gold });
    const room = { x, y: 466, width: step - 24, height: 108, largest: 66 };
    withShadow(ctx, 12, () => drawText(ctx, [name], { ...room, weight: 800, colour: COLOURS.ivory }));
  }
  drawAt(ctx, 104, 818, { turn: -0.2, scale: 1.05 }, () => drawTile(ctx, result.lastTile ?? "1-1"));
  drawAt(ctx, 978, 896, { scale: 1.45 }, () => drawCup(ctx));
  drawAt(ctx, MIDDLE, 590, { turn: -0.012 }, () => drawSlate(ctx, result));
  drawFooter(ctx, result.footnotes);
}

function playersOf({ sides }: Result, goats: boolean) {
  return sides.flatMap(({ isGoat, players }) => (isGoat === goats ? players : []));
}

/** The middle of its top edge is at the origin. */
function drawSlate(ctx: Context, result: Result): void {
  withShadow(ctx, 30, () =>
    fillBox(ctx, [-340, 0, 680, 350], 22, gradient(ctx, 0, 350, "#7a4a22", "#5a3416")),
  );
  fillBox(ctx, [-322, 18, 644, 314], 10, gradient(ctx, 0, 350, "#2e3835", "#1c2422"));
  if (result.sides.length === 2) drawScore(ctx, result);
  else drawRows(ctx, result);
}

function drawScore(ctx: Context, result: Result): void {
  const { sides, goats, cause } = result;
  const score = sides.map((side) => side.score).join(" : ");
  const wide = { x: 0, width: 600, colour: CHALK };
  drawText(ctx, [score], {
    ...wide,
    y: 24,
    height: cause ? 108 : 156,
    largest: cause ? 92 : 120,
    weight: 800,
  });
  if (cause) drawText(ctx, [cause], { ...wide, y: 124, height: 58, largest: 28, weight: 500 });
  fillBox(ctx, [-290, 186, 580, 3], 0, "#ffffff40");
  const horned = playersOf(result, true);
  for (const [index, { portrait }] of horned.entries()) {
    drawFace(ctx, -246 + index * 116, 270, portrait, { radius: 46, ring: CHALK, horns: true });
  }
  const x = -292 + horned.length * 116;
  drawText(ctx, [goats], {
    x,
    y: 198,
    width: 304 - x,
    height: 126,
    largest: 40,
    weight: 600,
    align: "left",
    colour: CHALK,
  });
}

function drawRows(ctx: Context, { sides }: Result): void {
  const height = 296 / sides.length;
  for (const [row, { name, score, isGoat, players }] of sides.entries()) {
    const line = { y: 28 + row * height, height, colour: isGoat ? CHALK : COLOURS.gold };
    const face = { radius: height * 0.35, ring: line.colour, horns: isGoat };
    drawFace(ctx, -262, line.y + height / 2, players[0]?.portrait ?? [], face);
    drawText(ctx, [name], { ...line, x: -206, width: 370, largest: 42, weight: 600, align: "left" });
    drawText(ctx, [`${score}`], { ...line, x: 292, width: 120, largest: 56, align: "right" });
  }
}
