import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import {
  type Box,
  boundsOf,
  boxOf,
  CLOSE,
  framing,
  type Layout,
  layOut,
  PHONE,
  WIDE,
} from "../src/board/layout";
import { type Line, lineOf, suitAt } from "../src/game/line";
import { readMove } from "../src/game/notation";
import { ALL_TILES, halves, isDouble } from "../src/game/tile";
import { End, type Move, MoveSchema } from "../src/gen/kozel/v1/round_pb";
import { CASES, viewOf } from "./conformance";

function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Lays tiles until none fits. Some lines favour one end, as the longest arms are the hardest. */
function randomMoves(random: () => number, variant: string): Move[] {
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const lay = (placement: { tile: string; end?: End; faceDown?: boolean }) =>
    create(MoveSchema, { action: { placements: [placement] } });
  const favourite = pick([End.UNSPECIFIED, End.L, End.R, End.U, End.D]);
  const lead = pick([...ALL_TILES]);
  const moves = [lay({ tile: lead })];
  let left = ALL_TILES.filter((tile) => tile !== lead);
  for (;;) {
    const line = lineOf(moves, variant);
    const fits = [...line.arms.keys()].flatMap((end) =>
      left.filter((tile) => halves(tile).includes(suitAt(line, end))).map((tile) => ({ tile, end })),
    );
    if (fits.length === 0) return moves;
    const { tile, end } = pick(fits.filter((fit) => fit.end === favourite)) ?? pick(fits);
    moves.push(lay({ tile, end, faceDown: variant === "osel" && isDouble(tile) && random() < 0.1 }));
    left = left.filter((other) => other !== tile);
  }
}

const random = seeded(101);
const LINES = Array.from({ length: 2000 }, (_, index) => {
  const variant = index % 2 ? "osel" : "kozel";
  return { variant, moves: randomMoves(random, variant) };
});

const shared = (a: Box, b: Box) => [
  Math.min(a.right, b.right) - Math.max(a.left, b.left),
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
];

function overlaps({ tiles, ends }: Layout): boolean {
  const boxes = [...tiles, ...ends].map(boxOf);
  return boxes.some((a, index) => boxes.slice(0, index).some((b) => Math.min(...shared(a, b)) > 0));
}

/** Whether each tile's inner half lies squarely against the outer half of the one before, suit to suit. */
function isJoined(line: Line, { tiles }: Layout): boolean {
  const half = (tile: string, way: number): Box => {
    const spot = tiles.find((laid) => laid.tile === tile);
    const angle = (spot.angle * Math.PI) / 180;
    const [dx, dy] = [Math.round(Math.cos(angle)) / 2, Math.round(Math.sin(angle)) / 2];
    return isDouble(tile) ? boxOf(spot) : boxOf({ x: spot.x + way * dx, y: spot.y + way * dy });
  };
  return [...line.arms].every(([end, arm]) =>
    arm.every((laid, index) => {
      const before = arm[index - 1] ?? line.middle;
      const inward = index === 0 && end === End.L;
      const contact = shared(half(before.tile, inward ? -1 : 1), half(laid.tile, -1));
      const suit = inward ? before.inner : before.outer;
      return laid.inner === suit && Math.min(...contact) === 0 && Math.max(...contact) === 1;
    }),
  );
}

test.each([PHONE, WIDE])("random lines and crosses are joined up, and nothing overlaps (%o)", (reach) => {
  const faulty = LINES.filter(({ moves, variant }, index) =>
    [moves, moves.slice(0, 1 + (index % moves.length))].some((made) => {
      const line = lineOf(made, variant);
      const layout = layOut(line, reach);
      return layout.tiles.length !== made.length || overlaps(layout) || !isJoined(line, layout);
    }),
  );
  expect(faulty.length).toBe(0);
});

test("a laid tile keeps its place, but for the moment when a cross opens", () => {
  const places = (line: Line) => layOut(line, PHONE).tiles.map(({ tile, x, y }) => `${tile} ${x} ${y}`);
  for (const { moves, variant } of LINES.slice(0, 200)) {
    const final = lineOf(moves, variant);
    const earlier = moves.map((_, count) => lineOf(moves.slice(0, count + 1), variant));
    const before = new Set(earlier.filter((line) => line.arms.size === final.arms.size).flatMap(places));
    expect([...before].sort()).toEqual(places(final).sort());
  }
});

const PHONE_BOARD = { width: 344, height: 310 };

test.each([
  { ...PHONE_BOARD, reach: PHONE, view: PHONE },
  { width: 344, height: 150, reach: PHONE, view: CLOSE },
  { width: 274, height: 270, reach: PHONE, view: PHONE },
  { width: 900, height: 430, reach: WIDE, view: WIDE },
])("any line stays on a board of $width by $height", ({ width, height, reach, view }) => {
  const overflows = LINES.map(({ moves, variant }) => {
    const bounds = boundsOf(layOut(lineOf(moves, variant), reach));
    const { x, y, scale } = framing(bounds, view, width, height);
    const [left, top] = [x + bounds.left * scale, y + bounds.top * scale];
    return Math.max(-left, -top, x + bounds.right * scale - width, y + bounds.bottom * scale - height);
  });
  expect(Math.max(...overflows)).toBeLessThan(0.001);
});

test("in rounds really played, a half tile on a phone is 15 px at the least", () => {
  const scales = CASES.filter((each) => each.expect.ok)
    .map(viewOf)
    .flatMap((view) => view.rounds.map((round) => lineOf(round.moves, view.rules.variant)))
    .map(
      (line) => framing(boundsOf(layOut(line, PHONE)), PHONE, PHONE_BOARD.width, PHONE_BOARD.height).scale,
    );
  expect(scales.length).toBeGreaterThan(300);
  expect(Math.min(...scales)).toBeGreaterThanOrEqual(15);
});

test.each([
  ["kozel", "0 4-1, 1 L:4-4 R:1-1, 0 R:1-6", [4, 6, undefined, undefined]],
  ["osel", "0 1-4, 1 R:4-4", [1, 4, 4, 4]],
  ["osel", "0 1-4, 1 R:4-5, 0 L:1-1 R:5-5", [1, 5, 1, 1]],
  ["osel", "0 1-4, 1 R:4-4!, 0 L:1-1", [1, undefined, undefined, undefined]],
  ["osel", "0 2-2, 1 U:2-3, 0 U:3-3!", [2, 2, undefined, 2]],
])("the ends of %s after %s", (variant, moves, suits) => {
  const line = lineOf(moves.split(", ").map(readMove), variant);
  expect([End.L, End.R, End.U, End.D].map((end) => suitAt(line, end))).toEqual(suits);
});
