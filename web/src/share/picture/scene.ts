// What every picture has: a courtyard in the evening, a wooden table, tiles, and the site's name.

import { words } from "../../messages/language";
import { drawText } from "./text";

export type Context = CanvasRenderingContext2D;

export const SIZE = 1080;
export const MIDDLE = SIZE / 2;
export const COLOURS = { gold: "#ffc857", ivory: "#fcf6e4", faint: "#cfe0d3", ink: "#23211c" };

const FOOTER_TOP = 968;
const PLANKS = ["#a86d3a", "#9b6232", "#a56a37", "#935c2f"];
/** The places of each suit's pips, on a grid of nine. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export function gradient(ctx: Context, top: number, bottom: number, ...colours: string[]): CanvasGradient {
  const paint = ctx.createLinearGradient(0, top, 0, bottom);
  for (const [index, colour] of colours.entries()) paint.addColorStop(index / (colours.length - 1), colour);
  return paint;
}

type Paint = string | CanvasGradient;
type Box = [x: number, y: number, width: number, height: number];

/** Old browsers have no `roundRect`. */
export function fillBox(ctx: Context, [x, y, width, height]: Box, radius: number, paint: Paint): void {
  ctx.beginPath();
  ctx.moveTo(x + radius, y);
  ctx.arcTo(x + width, y, x + width, y + height, radius);
  ctx.arcTo(x + width, y + height, x, y + height, radius);
  ctx.arcTo(x, y + height, x, y, radius);
  ctx.arcTo(x, y, x + width, y, radius);
  ctx.fillStyle = paint;
  ctx.fill();
}

export function fillCircle(ctx: Context, x: number, y: number, radius: number, paint: Paint): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fillStyle = paint;
  ctx.fill();
}

/** Draws with the origin at a point, turned and scaled. */
export function drawAt(ctx: Context, x: number, y: number, { turn = 0, scale = 1 }, draw: () => void): void {
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate(turn);
  ctx.scale(scale, scale);
  draw();
  ctx.restore();
}

export function withShadow(ctx: Context, blur: number, draw: () => void): void {
  ctx.save();
  ctx.shadowColor = "#0009";
  ctx.shadowBlur = blur;
  ctx.shadowOffsetY = blur / 2;
  draw();
  ctx.restore();
}

function glow(ctx: Context, x: number, y: number, radius: number, alpha: string): void {
  const light = ctx.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, COLOURS.gold + alpha);
  light.addColorStop(1, `${COLOURS.gold}00`);
  fillCircle(ctx, x, y, radius, light);
}

/** The sky with its string of lamps, and the table from `tableTop` down. */
export function drawCourtyard(ctx: Context, tableTop: number): void {
  fillBox(ctx, [0, 0, SIZE, SIZE], 0, gradient(ctx, 0, tableTop, "#0b201d", "#1f5148"));
  glow(ctx, MIDDLE, tableTop - 220, 620, "38");
  const sag = (x: number) => 6 + 44 * Math.abs(Math.sin((x / SIZE) * 2 * Math.PI));
  ctx.beginPath();
  for (let x = 0; x <= SIZE; x += 10) ctx.lineTo(x, sag(x));
  ctx.strokeStyle = "#ffffff38";
  ctx.lineWidth = 3;
  ctx.stroke();
  for (let x = 54; x < SIZE; x += 108) {
    glow(ctx, x, sag(x) + 13, 50, "77");
    fillCircle(ctx, x, sag(x) + 13, 10, "#ffeab0");
  }
  drawPlanks(ctx, tableTop);
}

function drawPlanks(ctx: Context, top: number): void {
  const height = 92;
  for (let row = 0, y = top; y < SIZE; row++, y += height) {
    fillBox(ctx, [0, y, SIZE, height], 0, PLANKS[row % PLANKS.length] as string);
    ctx.strokeStyle = "#4a290f26";
    ctx.lineWidth = 2;
    for (let grain = 1; grain < 6; grain++) {
      ctx.beginPath();
      for (let x = 0; x <= SIZE; x += 20) {
        ctx.lineTo(x, y + grain * 15 + 5 * Math.sin(x / (90 + 23 * grain) + row * 2 + grain));
      }
      ctx.stroke();
    }
    fillBox(ctx, [0, y, SIZE, 4], 0, row ? "#4a290f" : "#d9a268");
  }
  fillBox(ctx, [0, top, SIZE, SIZE - top], 0, gradient(ctx, top, SIZE, "#0000", "#0005"));
}

/** A half's pips, round the origin, for a half that is 100 wide. */
export function drawPips(ctx: Context, suit: number): void {
  for (const place of [...(PIPS[suit] ?? "")].map(Number)) {
    fillCircle(ctx, ((place % 3) - 1) * 27, (Math.floor(place / 3) - 1) * 27, 9.5, COLOURS.ink);
  }
}

/** An upright tile such as "3-5", round the origin, 100 by 200. */
export function drawTile(ctx: Context, tile: string): void {
  withShadow(ctx, 22, () => fillBox(ctx, [-50, -92, 100, 204], 15, "#bfb08c"));
  fillBox(ctx, [-50, -100, 100, 200], 15, gradient(ctx, -100, 100, "#fffdf5", "#efe5cb"));
  fillBox(ctx, [-38, -1.5, 76, 3], 0, "#8d8264");
  fillCircle(ctx, 0, 0, 5, "#c8962e");
  drawAt(ctx, 0, -50, {}, () => drawPips(ctx, Number(tile[0])));
  drawAt(ctx, 0, 50, {}, () => drawPips(ctx, Number(tile[2])));
}

/** A cup that stands on the origin, 100 high. */
export function drawCup(ctx: Context): void {
  const gold = gradient(ctx, -100, 0, "#ffe49a", "#e09a22");
  ctx.strokeStyle = "#eeb03c";
  ctx.lineWidth = 7;
  ctx.stroke(new Path2D("M-32-88h-19c0 24 10 34 27 37M32-88h19c0 24-10 34-27 37"));
  ctx.fillStyle = gold;
  ctx.fill(
    new Path2D(
      "M-35-100h70v24c0 22-12 35-28 39v15c0 6 6 10 17 10V0h-48v-12c11 0 17-4 17-10v-15c-16-4-28-17-28-39z",
    ),
  );
  fillBox(ctx, [-26, -92, 7, 30], 3.5, "#ffffff80");
}

/** The horns of the site's mark, which stand on the origin, 42 wide. */
function drawHorns(ctx: Context): void {
  ctx.fillStyle = COLOURS.gold;
  ctx.fill(new Path2D("M-2 0C-3-14-15-20-21-6c6-5 11-2 12 7zM2 0C3-14 15-20 21-6c-6-5-11-2-12 7z"));
}

/** The site's mark and address, and two lines on what was played. */
export function drawFooter(ctx: Context, footnotes: string[]): void {
  fillBox(ctx, [0, FOOTER_TOP, SIZE, SIZE - FOOTER_TOP], 0, "#0b201d");
  drawAt(ctx, 78, FOOTER_TOP + 36, { scale: 1.45 }, () => {
    drawHorns(ctx);
    fillBox(ctx, [-12, -2, 24, 40], 5, COLOURS.ivory);
    fillBox(ctx, [-8, 18, 16, 1.4], 0, COLOURS.ink);
    for (const [x, y] of [
      [-5, 8],
      [5, 8],
      [0, 28],
    ] as const)
      fillCircle(ctx, x, y, 2.8, COLOURS.ink);
  });
  const left = { x: 128, width: 380, align: "left" } as const;
  drawText(ctx, [words().site.name], {
    ...left,
    y: FOOTER_TOP + 12,
    height: 50,
    largest: 42,
    colour: COLOURS.gold,
  });
  const small = { largest: 28, weight: 500, colour: COLOURS.faint };
  drawText(ctx, [location.host], { ...left, ...small, y: FOOTER_TOP + 60, height: 36 });
  for (const [row, note] of footnotes.entries()) {
    const place = { x: SIZE - 44, y: FOOTER_TOP + 20 + row * 40, width: 500, height: 36 };
    drawText(ctx, [note], { ...place, ...small, align: "right" });
  }
}
