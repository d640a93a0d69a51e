import type { Line } from "../game/line";
import { type Box, boxAt, centreOf, type Point, type Size, sizeOf, union } from "./geometry";
import { boxOf, type Snake, snake } from "./snake";

export interface Layout extends Snake {
  /** The width over the height of the field for which it was begun. */
  shape: number;
}

/** The first dozen tiles lie within this many half tiles of the field's shorter side. */
const SPAN = 10;
const DOZEN = 12;
/** A wide field starts with the area of a square of this side. */
const WIDE_SPAN = 8.5;
/** Each further tile may widen the span by this much before any tile is moved. */
const SPAN_PER_TILE = 0.4;
/** A field that changes its shape by this factor, as when a phone is turned, has its line laid anew. */
const RESHAPE_FACTOR = 1.6;
/** How many spots one search may try. The first dozen tiles must fit in SPAN, so they get more. */
const [TRIES, DOZEN_TRIES] = [400, 6000];

/** The widths of a tile, in pixels: the greatest, and the least at which the line keeps a margin. */
const [MAX_TILE_PX, MIN_TILE_PX_WITH_MARGIN] = [62, 32];
const MARGIN = 10;

/**
 * Lays the line as large as a field of this shape allows. Tiles keep the spots that they had `before`, unless
 * the line would then be too small, or an arm of a cross has been shut in.
 */
export function layOut(line: Line | undefined, { width, height }: Size, before?: Layout): Layout {
  const now = width / height;
  if (!line) return { tiles: [], ends: [], shape: now };
  const kept =
    before && Math.max(now / before.shape, before.shape / now) < RESHAPE_FACTOR ? before : undefined;
  const shape = kept?.shape ?? now;
  const known = new Map(kept?.tiles.map((laid) => [laid.tile, laid]));
  const room = (span: number) => ({ width: span * Math.max(1, now), height: span * Math.max(1, 1 / now) });
  const count = 1 + [...line.arms.values()].flat().length;
  const maxSpan = SPAN + Math.ceil(Math.max(0, count - DOZEN) * SPAN_PER_TILE);
  // A wide field starts with a smaller span, and so larger tiles, but with rows no shorter than a phone's.
  const minSpan = Math.min(SPAN, Math.ceil(Math.max(SPAN / now, WIDE_SPAN / Math.sqrt(now))));

  for (let span = minSpan; span <= maxSpan; span++) {
    const found = snake(line, { room: room(span), known, tries: TRIES });
    if (found) return { ...found, shape };
  }
  for (let span = Math.max(SPAN, maxSpan - 2); ; span++) {
    const search = { room: room(span), mayMove: true, tries: TRIES };
    const found =
      snake(line, { ...search, known }) ??
      snake(line, { ...search, tries: count > DOZEN ? TRIES : DOZEN_TRIES });
    if (found) return { ...found, shape };
  }
}

export function boundsOf({ tiles, ends }: Snake): Box {
  return [...tiles, ...ends].map(boxOf).reduce(union, boxAt(0, 0, 0, 0));
}

/** The pixels to a half tile, and the pixel at which the origin lies, that centre `bounds` in a field. */
export function framing(bounds: Box, { width, height }: Size): Point & { scale: number } {
  const [size, centre] = [sizeOf(bounds), centreOf(bounds)];
  // A short line is no larger than the tiles in the hand.
  const largest = Math.min(MAX_TILE_PX, Math.sqrt(width * height) / 7.2);
  const fit = (margin: number) => Math.min((width - 2 * margin) / size.width, height / size.height);
  const scale = Math.min(largest, Math.max(fit(MARGIN), Math.min(MIN_TILE_PX_WITH_MARGIN, fit(0))));
  return { scale, x: width / 2 - centre.x * scale, y: height / 2 - centre.y * scale };
}
