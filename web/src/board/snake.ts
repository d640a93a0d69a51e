import { type Laid, type Line, suitAt } from "../game/line";
import { isDouble, type Tile } from "../game/tile";
import { End } from "../gen/kozel/v1/round_pb";
import { type Box, boxAround, gapBetween, type Point, type Size, union } from "./geometry";

// Lengths are in half tiles: a tile is 2 by 1. A heading is in quarter turns clockwise from the x axis.

/** A tile's centre, and the way its outer half points, in degrees clockwise from the x axis. */
export interface Spot extends Point {
  angle: number;
}

export interface Snake {
  tiles: (Laid & Spot)[];
  /** Each mark touches the last tile of its arm. */
  ends: (Point & { end: End; suit: number })[];
}

/** Where an arm goes on. */
interface Tip extends Point {
  heading: number;
  /** The heading of the arm's last row. */
  row: number;
  last: Piece;
  /** The arm leaves a double by its end, and not by its side. */
  offTheEnd?: boolean;
}

interface Piece {
  box: Box;
  double?: boolean;
  /** It only keeps the start of this arm clear of the others. */
  keptFor?: End;
}

export interface Search {
  room: Size;
  /** These tiles stay on their spots, or only prefer them if they `mayMove`. */
  known?: ReadonlyMap<Tile, Spot>;
  mayMove?: boolean;
  /** It gives up after trying this many spots, so that it never holds up a frame. */
  tries: number;
}

const HEADINGS = [End.R, End.D, End.L, End.U];
/** Between tiles that are not joined, so that the eye can follow the line. */
const GAP = 0.5;

/** What a tile covers, or an end's mark, which has no angle. */
export function boxOf(at: Point & { angle?: number }): Box {
  if (at.angle === undefined) return boxAround(at, 0.5);
  return at.angle % 180 === 0 ? boxAround(at, 1, 0.5) : boxAround(at, 0.5, 1);
}

function ahead({ x, y }: Point, heading: number, by: number): Point {
  const step = heading < 2 ? by : -by;
  return heading % 2 ? { x, y: y + step } : { x: x + step, y };
}

/** Where the next tile lies if the arm leaves it by `way`. A double lies across the arm, whatever the way. */
function spotAt(tip: Tip, way: number, double: boolean): Spot {
  const { x, y } = double ? tip : ahead(tip, way, 0.5);
  return { x, y, angle: 90 * (double ? (tip.heading + 1) % 2 : way) };
}

/**
 * The headings in which an arm may leave its next tile, the best first: straight on, and then clockwise, row
 * by row. The two arms of a plain line never turn against their drift, and so can never shut each other in.
 */
function waysOn({ heading, row, last, offTheEnd }: Tip, axis: number, crossed: boolean): number[] {
  if (last.double) return offTheEnd && crossed ? [heading, (heading + 1) % 4, (heading + 3) % 4] : [heading];
  if (heading % 2 !== axis % 2) return [(row + 2) % 4, heading, row];
  return [heading, (axis + 1) % 4, (axis + 3) % 4].slice(0, crossed ? 3 : 2);
}

/** Searches, depth first, for a way to lay the line within a room. */
export function snake(line: Line, { room, known, mayMove, tries }: Search): Snake | undefined {
  const upright = isDouble(line.middle.tile);
  const middle = { ...line.middle, x: 0, y: 0, angle: upright ? 90 : 0 };
  const first: Piece = { box: boxOf(middle), double: upright };
  const found: Snake = { tiles: [middle], ends: [] };
  // The search changes the last arm first, so that should be the one that has grown, or else the longest.
  const rank = (arm: Laid[]) => arm.length + (arm.every(({ tile }) => known?.has(tile)) ? 0 : 99);
  const arms = [...line.arms]
    .sort(([, a], [, b]) => rank(a) - rank(b))
    .map(([end, tiles]) => {
      const axis = HEADINGS.indexOf(end);
      const at = ahead(middle, axis, upright && axis % 2 === 0 ? 1 : 1.5);
      const start: Tip = { ...at, heading: axis, row: axis, last: first };
      // The first tile from a double goes straight on.
      const stub = union(boxOf(at), boxOf(ahead(at, axis, upright && tiles.length > 0 ? 2 : 0)));
      return { end, tiles, axis, start, stub };
    });
  const taken = [first, ...arms.map(({ end, stub }): Piece => ({ box: stub, keptFor: end }))];

  /** Lays the arms from this one on, beside what lies within `bounds` already. */
  const layArms = (index: number, bounds: Box): boolean => {
    const arm = arms[index];
    if (!arm) return true;
    const { end, tiles, axis, start } = arm;

    /** Puts a piece at the tip if it fits there, and takes it back unless the rest fits too. */
    const put = (piece: Piece, { last }: Tip, wider: Box, layTheRest: () => boolean): boolean => {
      if (tries-- <= 0 || wider.right - wider.left > room.width || wider.bottom - wider.top > room.height)
        return false;
      for (const other of taken) {
        // The doubles of neighbouring rows may touch, or a row would have no way past one.
        const gap = piece.double && other.double ? 0 : GAP;
        if (other !== last && other.keptFor !== end && gapBetween(piece.box, other.box) < gap) return false;
      }
      taken.push(piece);
      if (layTheRest()) return true;
      taken.pop();
      return false;
    };

    const mark = (tip: Tip, within: Box): boolean => {
      const suit = suitAt(line, end);
      if (suit === undefined) return layArms(index + 1, within);
      // For want of room, a mark may lie beside the last half tile.
      const half = ahead(tip, tip.heading, -1);
      const beside =
        mayMove && !tip.last.double ? [1, 3].map((turn) => ahead(half, (tip.heading + turn) % 4, 1)) : [];
      const at = [{ x: tip.x, y: tip.y }, ...beside].find((point) => {
        // Otherwise it keeps room for a double.
        const wider = union(within, boxAround(point, mayMove ? 0.5 : 1));
        return put({ box: boxOf(point) }, tip, wider, () => layArms(index + 1, wider));
      });
      if (at) found.ends.push({ end, suit, ...at });
      return !!at;
    };

    const lay = (count: number, tip: Tip, within: Box): boolean => {
      const laid = tiles[count];
      if (!laid) return mark(tip, within);
      const double = isDouble(laid.tile);
      const was = known?.get(laid.tile);
      const layBy = (way: number, asBefore: boolean): boolean => {
        const spot = spotAt(tip, way, double);
        if (asBefore !== (spot.x === was?.x && spot.y === was.y && spot.angle === was.angle)) return false;
        const last = { box: boxOf(spot), double };
        const wider = union(within, last.box);
        const offTheEnd = double && way !== tip.heading;
        const { x, y } = ahead(tip, way, offTheEnd ? 1.5 : double ? 1 : 2);
        const next = { x, y, heading: way, row: way % 2 === axis % 2 ? way : tip.row, last, offTheEnd };
        if (!put(last, tip, wider, () => lay(count + 1, next, wider))) return false;
        found.tiles.push({ ...laid, ...spot });
        return true;
      };
      const ways = waysOn(tip, axis, arms.length > 2);
      if (was && ways.some((way) => layBy(way, true))) return true;
      return (!was || !!mayMove) && ways.some((way) => layBy(way, false));
    };

    return lay(0, start, bounds);
  };

  // From a double, each arm leaves the opposite one room for its first tile.
  const reserved = upright && !mayMove ? boxAround(middle, 4, 1) : first.box;
  return layArms(0, arms.map(({ stub }) => stub).reduce(union, reserved)) ? found : undefined;
}
