import type { Player } from "../gen/kozel/v1/player_pb";
import type { Shape } from "./Drawing";
import * as part from "./parts";

type Portrait = readonly [skin: string, hair: string, behind: part.Part, ...inFront: part.Part[]];

const [FAIR, WARM, TAN] = ["#f6d0b0", "#ebbb8f", "#d39c6e"];
const [BLACK, BROWN, RED, BLOND, GREY] = ["#241b1a", "#573623", "#a34e26", "#c9984a", "#cfcdc9"];

/**
 * `Player.face` is a place in this list, from 1. It is stored, so only append. The lobby's
 * `accounts/faces.py` knows which are men's and women's, and each has a label in
 * `messages/<language>/faces.ts`.
 */
export const PORTRAITS: readonly Portrait[] = [
  [WARM, BLACK, [], part.temples, part.taqiya, part.collar],
  [TAN, GREY, [], part.wrinkles, part.temples, part.goatee, part.taqiya, part.robe],
  [WARM, BLACK, [], part.temples, part.moustache, part.flatCap],
  [FAIR, GREY, [], part.wrinkles, part.temples, part.glasses, part.flatCap, part.muffler],
  [TAN, BLACK, [], part.temples, part.moustache, part.kalpak, part.robe],
  [WARM, GREY, [], part.wrinkles, part.temples, part.beard, part.furHat],
  [WARM, BLACK, [], part.short, part.collar],
  [FAIR, BROWN, [], part.short, part.glasses],
  [WARM, GREY, [], part.wrinkles, part.short, part.moustache, part.collar],
  [TAN, BLACK, [], part.crop],
  [FAIR, RED, [], part.crop, part.beard],
  [FAIR, BROWN, [], part.temples, part.moustache, part.stripes],
  [WARM, GREY, [], part.wrinkles, part.temples, part.glasses, part.collar],
  [TAN, BLACK, [], part.short, part.beard],
  [FAIR, BLOND, [], part.short, part.stripes],
  [WARM, BLACK, [], part.crop, part.glasses, part.moustache, part.collar],

  [WARM, BLACK, part.long, part.lashes, part.parted, part.earrings],
  [WARM, BLACK, [], part.lashes, part.parted, part.plaits, part.taqiya],
  [TAN, BLACK, [], part.lashes, part.parted, part.kerchief, part.earrings],
  [WARM, GREY, [], part.wrinkles, part.lashes, part.shawl],
  [FAIR, GREY, part.bun, part.wrinkles, part.lashes, part.parted, part.glasses, part.collar],
  [WARM, BLACK, part.bob, part.lashes, part.fringe],
  [FAIR, BLOND, part.long, part.lashes, part.swept],
  [FAIR, RED, part.bob, part.lashes, part.curls, part.earrings],
  [TAN, BLACK, part.bun, part.lashes, part.swept, part.earrings, part.robe],
  [FAIR, BROWN, part.bob, part.lashes, part.swept, part.glasses],
  [WARM, BROWN, part.bob, part.lashes, part.parted, part.beret, part.muffler],
  [FAIR, GREY, [], part.wrinkles, part.lashes, part.parted, part.kerchief],
  [WARM, BLACK, part.long, part.lashes, part.parted, part.furHat, part.earrings, part.robe],
  [WARM, GREY, part.bob, part.lashes, part.swept, part.earrings],

  [WARM, BLACK, [], part.swept, part.knittedHat, part.muffler],
  [FAIR, BROWN, [], part.swept, part.sunHat],
  [TAN, BLACK, [], part.fringe, part.peakedCap],
  [WARM, BROWN, [], part.curls],
  [WARM, BLACK, [], part.fringe, part.glasses, part.stripes],
  [FAIR, RED, [], part.swept, part.muffler],
];

/** These suit anybody, so they stand in for a face that this release does not know. */
const [FIRST_NEUTRAL, NEUTRAL_COUNT] = [31, 6];

/** Clothes, hat and backdrop. */
const TONES = [
  ["#2f4f7f", "#23365c", "#8fbdb0"],
  ["#7d2f3a", "#8f2f3b", "#e0b565"],
  ["#27566b", "#23365c", "#c4705a"],
  ["#2d6652", "#1f5546", "#dd9f8b"],
  ["#c98a35", "#8f2f3b", "#5f8fb8"],
  ["#3c4350", "#4a3a6b", "#a3b56c"],
  ["#573a70", "#1f5546", "#a994c4"],
  ["#b5513a", "#3c4350", "#4b9487"],
] as const;

type FaceOwner = Pick<Player, "id" | "face">;

/** Hashes an id, for choices that should look random and never change. */
export function hashOf(id: string): number {
  return [...id].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 65521, 0);
}

export function faceOf({ id, face }: FaceOwner): number {
  return PORTRAITS[face - 1] ? face : FIRST_NEUTRAL + (hashOf(id) % NEUTRAL_COUNT);
}

/** Colours go by the id and the face. Whoever would look like an earlier one `among` them takes others. */
function toneOf(player: FaceOwner, among: readonly (FaceOwner | undefined)[] = []): number {
  const taken = new Set<number>();
  const free = (tone: number): number => (taken.has(tone) ? free((tone + 1) % TONES.length) : tone);
  // The odd step keeps the picker's neighbours, 16 numbers apart, in different colours.
  const toneFor = (one: FaceOwner) => free((hashOf(one.id) + Math.floor(3.2 * faceOf(one))) % TONES.length);
  for (const other of among.slice(0, TONES.length - 1)) {
    if (other?.id === player.id) break;
    if (other && faceOf(other) === faceOf(player)) taken.add(toneFor(other));
  }
  return toneFor(player);
}

export function portraitOf(player: FaceOwner, among?: readonly (FaceOwner | undefined)[]): Shape[] {
  const [skin, hair, behind, ...inFront] = PORTRAITS[faceOf(player) - 1] as Portrait;
  const colours = [skin, hair, ...(TONES[toneOf(player, among)] ?? [])];
  return [part.backdrop, behind, part.shoulders, part.head, ...inFront, part.features]
    .flat()
    .map(([colour, path, width]) => [colours[Number(colour)] ?? colour, path, width]);
}
