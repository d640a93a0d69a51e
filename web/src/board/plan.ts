import type { Bearing } from "../game/sides";
import { type Box, boxAt, type Size } from "./geometry";

/** Where the parts of one seat are drawn. */
export interface SeatPlan {
  face: Box;
  name: Box;
  tags: Box;
  /** The face-down tiles. */
  backs: Box;
  /** A knock or a phrase. */
  speech: Box;
}

/** Where everything at a table is drawn, in pixels. Nothing but the line may enter `field`. */
export interface Plan {
  faceSize: number;
  /** Whether the side seats have columns of their own, and not the top corners. */
  wide: boolean;
  wood: Box;
  field: Box;
  /** The boneyard, the eggs and a time limit. */
  facts: Box;
  /** The near seat is below the table, with its hand. */
  seats: Partial<Record<Bearing, SeatPlan>>;
}

const MIN_WIDE_WIDTH = 520;
const MIN_LARGE_SIZE = { width: 660, height: 400 };
/** The space under the line, for the thickness of its lowest tile. */
const BOTTOM_MARGIN = 6;
/** The width of a phone's face-down tiles, along the edge. */
const BACKS_WIDTH = 20;

/** Shares out a table of this size between the line and the seats of two, three or four players. */
export function planTable(size: Size, players: number): Plan {
  const { width, height } = size;
  const wide = width >= MIN_WIDE_WIDTH;
  const faceSize = width >= MIN_LARGE_SIZE.width && height >= MIN_LARGE_SIZE.height ? 68 : 44;
  const [hasAcross, hasSides] = [players === 2 || players === 4, players > 2];
  const across = acrossSeat(width, faceSize);
  const top = hasAcross ? across.name.bottom + 2 : 0;
  const { left, ...parts } = wide ? widePlan(size, faceSize, top, players) : narrowPlan(size, top, players);
  const seats = {
    ...(hasAcross && { across }),
    ...(hasSides && { left, right: mirrored(left, width) }),
  };
  return { ...parts, faceSize, wide, seats };
}

/** A name overlaps the foot of its face. */
function nameUnder(face: Box, left: number, width: number): Box {
  return boxAt(left, face.bottom - 6, width, Math.round(5 + (face.bottom - face.top) * 0.29));
}

function acrossSeat(width: number, size: number): SeatPlan {
  const face = boxAt((width - size) / 2, 2, size, size);
  const beside = face.right + 8;
  const room = Math.min(size * 4, face.left - 12);
  return {
    face,
    name: nameUnder(face, width / 2 - size * 1.3, size * 2.6),
    tags: boxAt(beside, 0, room, size * 0.34),
    backs: boxAt(beside, size * 0.39, Math.min(room, size * 2.2), size * 0.5),
    speech: boxAt(face.left - 8 - room, 2, room, size - 6),
  };
}

/** The line needs the whole width, so the side seats are above it, as far below the partner as it allows. */
function narrowPlan({ width, height }: Size, top: number, players: number) {
  const spare = height - BOTTOM_MARGIN - (width - 2 * BACKS_WIDTH) - 72;
  // On a table that a result has made low, there is still room for horns.
  const drop = Math.max(height < 330 ? 14 : players === 4 ? 40 : 0, Math.min(spare, 96));
  const face = boxAt(6, drop, 44, 44);
  const name = nameUnder(face, 4, Math.min(116, width / 2 - 64));
  const tags = boxAt(4, name.bottom + 1, width / 2 - 8, 14);
  const fieldTop = players > 2 ? tags.bottom + 1 : top;
  const left: SeatPlan = {
    face,
    name,
    tags,
    backs: { left: 1, top: fieldTop, right: BACKS_WIDTH - 1, bottom: height - 16 },
    speech: boxAt(56, drop + 1, Math.max(120, width / 2 - 58), 37),
  };
  return {
    left,
    wood: { left: 0, top: 14, right: width, bottom: height },
    field: { left: BACKS_WIDTH, top: fieldTop, right: width - BACKS_WIDTH, bottom: height - BOTTOM_MARGIN },
    facts:
      players > 2
        ? boxAt(width / 2 - 58, players === 3 ? 22 : Math.min(64, fieldTop - 24), 116, 24)
        : boxAt(4, 35, 112, 24),
  };
}

/** The side seats straddle the table's edges. */
function widePlan({ width, height }: Size, size: number, top: number, players: number) {
  const column = Math.max(106, size * 2.1);
  const inset = players > 2 ? column / 2 : 4;
  const face = boxAt((column - size) / 2, Math.max(size + 46, height / 2 - size * 1.7), size, size);
  const name = nameUnder(face, 2, column - 4);
  const tags = boxAt(2, name.bottom + 1, column - 4, size > 44 ? 32 : 28);
  const left: SeatPlan = {
    face,
    name,
    tags,
    backs: { left: inset + 6, top: tags.bottom, right: inset + 6 + size * 0.6, bottom: height - 8 },
    speech: boxAt(2, face.top - size - 2, column - 4, size - 4),
  };
  const margin = players > 2 ? column + 4 : BACKS_WIDTH;
  // A phone on its side has the score and the buttons along the top.
  const edge = size > 44 ? size * 0.32 : 49;
  const fieldTop = Math.max(top, edge + size * 0.42);
  const factsLeft = players === 3 ? margin : width / 2 + size * 1.35;
  return {
    left,
    wood: { left: inset, top: edge, right: width - inset, bottom: height },
    field: { left: margin, top: fieldTop, right: width - margin, bottom: height - BOTTOM_MARGIN - size / 8 },
    facts: { left: factsLeft, top: fieldTop - size * 0.4, right: width - margin, bottom: fieldTop },
  };
}

function mirrored(seat: SeatPlan, width: number): SeatPlan {
  const flip = (box: Box) => ({ ...box, left: width - box.right, right: width - box.left });
  const { face, name, tags, backs, speech } = seat;
  return { face: flip(face), name: flip(name), tags: flip(tags), backs: flip(backs), speech: flip(speech) };
}
