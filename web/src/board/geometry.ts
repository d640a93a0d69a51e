export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function boxAt(left: number, top: number, width: number, height: number): Box {
  return { left, top, right: left + width, bottom: top + height };
}

/** The box that reaches `dx` and `dy` each way from a point. */
export function boxAround({ x, y }: Point, dx: number, dy = dx): Box {
  return boxAt(x - dx, y - dy, 2 * dx, 2 * dy);
}

export function sizeOf({ left, top, right, bottom }: Box): Size {
  return { width: right - left, height: bottom - top };
}

export function centreOf({ left, top, right, bottom }: Box): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

export function union(a: Box, b: Box): Box {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** The gap between two boxes: 0 if they touch, and less if they overlap. */
export function gapBetween(a: Box, b: Box): number {
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
}

/** The style that puts an element in a box of pixels. */
export function placedIn(box: Box | undefined): string | undefined {
  if (!box) return undefined;
  const { width, height } = sizeOf(box);
  return `position:absolute;left:${box.left}px;top:${box.top}px;width:${width}px;height:${height}px`;
}
