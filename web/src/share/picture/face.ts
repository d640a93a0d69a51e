import type { Shape } from "../../faces/Drawing";
import { HORN } from "../../match/hornShape";
import { fillCircle, type Pen, withShadow, withTransform } from "./scene";

export type Portrait = readonly Shape[];

interface Style {
  radius: number;
  ring: string;
  horns?: boolean;
}

/** Draws a face in a ring, as `Face` and `Horns` do on the page. */
export function drawFace(
  pen: Pen,
  x: number,
  y: number,
  portrait: Portrait,
  { radius, ring, horns }: Style,
): void {
  withShadow(pen, radius / 4, () => fillCircle(pen, x, y, radius * 1.06, ring));
  withTransform(pen, x, y, { scale: radius / 44 }, () => {
    pen.beginPath();
    pen.arc(0, 0, 44, 0, 2 * Math.PI);
    pen.clip();
    pen.translate(0, -50);
    drawShapes(pen, portrait);
  });
  for (const mirror of horns ? [1, -1] : []) {
    withTransform(pen, x, y, { scale: radius / 50 }, () => {
      pen.scale(mirror, 1);
      pen.translate(-50, -50);
      drawShapes(pen, [
        [HORN.fill, HORN.outline],
        [HORN.stroke, HORN.outline, 3],
        [HORN.stroke, HORN.ridges, 2],
      ]);
    });
  }
}

function drawShapes(pen: Pen, shapes: Portrait): void {
  pen.lineCap = pen.lineJoin = "round";
  for (const [colour, path, width] of shapes) {
    pen.fillStyle = pen.strokeStyle = colour;
    pen.lineWidth = width ?? 1;
    if (width) pen.stroke(new Path2D(path));
    else pen.fill(new Path2D(path));
  }
}

/** Returns where the middles of `count` things go, `step` apart round `x`. */
export function spread(count: number, x: number, step: number): number[] {
  return Array.from({ length: count }, (_, index) => x + (index - (count - 1) / 2) * step);
}
