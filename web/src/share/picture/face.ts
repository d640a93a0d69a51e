import type { Shape } from "../../faces/Drawing";
import { HORN } from "../../match/hornShape";
import { type Context, drawAt, fillCircle, withShadow } from "./scene";

export type Portrait = readonly Shape[];

interface Style {
  radius: number;
  ring: string;
  horns?: boolean;
}

/** Draws a face in a ring, as `Face` and `Horns` do on the page. */
export function drawFace(
  ctx: Context,
  x: number,
  y: number,
  portrait: Portrait,
  { radius, ring, horns }: Style,
): void {
  withShadow(ctx, radius / 4, () => fillCircle(ctx, x, y, radius * 1.06, ring));
  drawAt(ctx, x, y, { scale: radius / 44 }, () => {
    ctx.beginPath();
    ctx.arc(0, 0, 44, 0, 2 * Math.PI);
    ctx.clip();
    ctx.translate(0, -50);
    drawShapes(ctx, portrait);
  });
  for (const mirror of horns ? [1, -1] : []) {
    drawAt(ctx, x, y, { scale: radius / 50 }, () => {
      ctx.scale(mirror, 1);
      ctx.translate(-50, -50);
      drawShapes(ctx, [
        [HORN.fill, HORN.outline],
        [HORN.stroke, HORN.outline, 3],
        [HORN.stroke, HORN.ridges, 2],
      ]);
    });
  }
}

function drawShapes(ctx: Context, shapes: Portrait): void {
  ctx.lineCap = ctx.lineJoin = "round";
  for (const [colour, path, width] of shapes) {
    ctx.fillStyle = ctx.strokeStyle = colour;
    ctx.lineWidth = width ?? 1;
    if (width) ctx.stroke(new Path2D(path));
    else ctx.fill(new Path2D(path));
  }
}

/** Returns where the middles of `count` things go, `step` apart round `x`. */
export function spread(count: number, x: number, step: number): number[] {
  return Array.from({ length: count }, (_, index) => x + (index - (count - 1) / 2) * step);
}
