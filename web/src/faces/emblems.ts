import type { Club } from "../gen/kozel/v1/club_pb";
import type { Shape } from "./Drawing";
import { hashOf } from "./portraits";

const [IVORY, GOLD, INK] = ["#f7f0df", "#eebb55", "#2b1d18"];
const [GREEN, RED, BLUE, TEAL, PLUM] = ["#23614c", "#8f2f3b", "#27477a", "#1d7080", "#573a70"];

const SHIELD = "M0 9q17 7 35 7v33Q35 78 0 92q-35-14-35-43V16q18 0 35-7z";
const BORDER = "M0 14q15 6 30 6v29Q30 74 0 86q-30-12-30-37V20q15 0 30-6z";

/** `Club.emblem` is a place in this list, from 1. It is stored, so only append. */
export const EMBLEMS: readonly (readonly [field: string, ...charge: Shape[]])[] = [
  // A tile.
  [
    GREEN,
    [IVORY, "M-9 28H9v40H-9z", 7],
    [IVORY, "M-9 28H9v40H-9z"],
    [INK, "M-8 48H8", 1.5],
    [INK, "M-5 32h.1M0 37h.1M5 42h.1M-5 55h.1M5 55h.1M-5 65h.1M5 65h.1M0 60h.1", 4.5],
  ],
  // A goat.
  [
    RED,
    [GOLD, "M-4 40C-6 24-20 22-22 34M4 40c2-16 16-18 18-6", 5],
    [IVORY, "M-9 38H9l2 4 11 4q-6 5-12 2L6 66 3 69 0 79l-3-10-3-3-4-18q-6 3-12-2l11-4z"],
    [INK, "M-5 49h.1M5 49h.1M-1 63h2", 3],
  ],
  // An apple.
  [
    GREEN,
    ["#e2533f", "M0 39c20-11 28 12 16 28Q9 75 0 71q-9 4-16-4c-12-16-4-39 16-28z"],
    [GOLD, "M1 35q1-12 15-11-2 12-15 11z"],
    [IVORY, "M0 40q0-7-4-11M-14 52q0-6 4-7", 2.5],
  ],
  // Mountains.
  [
    BLUE,
    ["#8fb4d6", "M-25 62l12-22 6 8 10-19 22 33Q16 74 0 80q-16-6-25-18z"],
    [IVORY, "M3 29l11 17-7-3-4 6-4-6-6 5zM-13 40l6 8-6 3-5-2z"],
    [GOLD, "M-16 29h.1", 8],
  ],
  // A shanyrak.
  [
    TEAL,
    [GOLD, "M0 33a15 15 0 1 0 .1 0", 4],
    [GOLD, "M-13 41L7 61M-10 38l20 20M-7 35l20 20M13 41L-7 61M10 38l-20 20M7 35l-20 20", 1.5],
    [IVORY, "M0 28v-5M0 68v5M-20 48h-5M20 48h5M-14 34l-4-4M14 34l4-4M-14 62l-4 4M14 62l4 4", 3],
    [IVORY, "M-8 30l-1-3M8 30l1-3M-8 66l-1 3M8 66l1 3M-18 40l-3-1M18 40l3-1M-18 56l-3 1M18 56l3 1", 2],
  ],
  // A yurt.
  [
    RED,
    [IVORY, "M-23 48q7-14 18-18H5q11 4 18 18v17h-46z"],
    [GOLD, "M-22 48h44M-5 29H5", 3.5],
    [RED, "M-5 53H5v13H-5z"],
  ],
  // An eagle.
  [
    TEAL,
    [GOLD, "M0 27a9 9 0 1 0 .1 0z"],
    [IVORY, "M-3 52q-14-2-23-16 0 20 20 26l-3 11 9 4 9-4-3-11q20-6 20-26-9 14-23 16l1-2h4q-2-5-7-4-4 1-4 6z"],
  ],
  // A horseshoe.
  [
    PLUM,
    [GOLD, "M-15 30h4c-20 48 42 48 22 0h4", 8],
    [PLUM, "M-14 42h.1M-14 54h.1M-7 64h.1M7 64h.1M14 54h.1M14 42h.1", 3],
  ],
  // A tulip.
  [
    BLUE,
    [GOLD, "M-14 28l8 7 6-11 6 11 8-7c5 34-33 34-28 0z"],
    [IVORY, "M-1 53h2v19q5-13 19-15-3 17-20 21-17-4-20-21 14 2 19 15z"],
  ],
  // A teapot.
  [
    TEAL,
    [IVORY, "M-8 38H9c13 8 11 24 1 28H-9q-6-3-7-8-6-3-9-17 7 0 10 7 1-6 7-10z"],
    [IVORY, "M15 44c13-4 11 14 1 14", 3],
    [GOLD, "M-7 37H8M0 32h1M-7 53l4-3 4 4 4-4 4 3", 3.5],
  ],
  // A dombra.
  [
    GREEN,
    [GOLD, "M3 45C0 62-3 74-13 71s-13-18 12-29z"],
    [GOLD, "M0 45l16-19M12 24l6 5", 4],
    [INK, "M-8 55h.1M-15 61l5 4", 3],
  ],
  // A fish.
  [
    BLUE,
    [IVORY, "M-24 48q16-22 36-3l11-9q-4 12 0 24l-11-9q-20 19-36-3z"],
    [GOLD, "M-8 37l9-8 4 10zM-6 59l7 7 3-9z"],
    [BLUE, "M-15 46h.1M-8 42q4 6 0 12", 2.5],
  ],
  // An anchor.
  [
    BLUE,
    [
      IVORY,
      "M0 24a5 5 0 1 0 .1 0M0 35v37M-10 42h20M-19 55q3 14 19 18 16-4 19-18M-21 60l2-6 6 3M21 60l-2-6-6 3",
      4,
    ],
  ],
  // A star.
  [
    RED,
    [IVORY, "M-16 32L0 41l16-9-9 16 9 16-16-9-16 9 9-16z"],
    [GOLD, "M0 21l6 21 19 6-19 6-6 23-6-23-19-6 19-6z"],
  ],
  // A tree.
  [
    PLUM,
    ["#8fc07a", "M0 35h.1M-12 46h.1M12 46h.1M0 48h.1", 23],
    [IVORY, "M0 73V46M0 60l-9-10M0 56l8-8M-8 74H8", 3.5],
  ],
  // The ram's horn ornament.
  [
    PLUM,
    [
      GOLD,
      "M0 66C0 24-24 28-22 44c1 10 13 9 12 1M0 66c0-42 24-38 22-22-1 10-13 9-12 1M0 66q-8-9-13-2M0 66q8-9 13-2",
      4,
    ],
    [IVORY, "M0 22l4 6-4 6-4-6zM0 70l4 5-4 5-4-5z"],
  ],
];

/** A club that has not chosen is given one of these first ones, so appending changes nobody's. */
const DEFAULT_COUNT = 16;

export type EmblemOwner = Pick<Club, "id"> & { emblem?: number };

export function emblemOf({ id, emblem = 0 }: EmblemOwner): number {
  return EMBLEMS[emblem - 1] ? emblem : 1 + (hashOf(id) % DEFAULT_COUNT);
}

export function shieldOf(club: EmblemOwner): Shape[] {
  const [field = GREEN, ...charge] = EMBLEMS[emblemOf(club) - 1] ?? [];
  return [[field, SHIELD], [GOLD, BORDER, 1.5], ...charge];
}
