import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { type Deal, HAND_SIZE } from "../game/hands";
import { ALL_TILES, halves, isDouble, SUITS, type Tile } from "../game/tile";

// The server's shuffle, done again on the player's device. crypto.subtle is missing on plain http,
// so the hashes come from a library.

export function mixOf(entropy: readonly Uint8Array[]): Uint8Array {
  return sha256(concatBytes(...entropy.flatMap((bytes) => [Uint8Array.of(bytes.length), bytes])));
}

export function dealFrom(link: Uint8Array, mix: Uint8Array, players: number, redeal: boolean): Deal {
  const bytes = stream(link, mix);
  for (;;) {
    const tiles = shuffled(bytes);
    const hands = Array.from({ length: players }, (_, seat) =>
      tiles.slice(HAND_SIZE * seat, HAND_SIZE * (seat + 1)),
    );
    if (!redeal || !hands.some(isLopsided)) return { hands, boneyard: tiles.slice(HAND_SIZE * players) };
  }
}

function* stream(link: Uint8Array, mix: Uint8Array): Generator<number, never> {
  const counter = new Uint8Array(4);
  for (let block = 0; ; block++) {
    new DataView(counter.buffer).setUint32(0, block);
    yield* hmac(sha256, link, concatBytes(utf8ToBytes("kozel-deal/1"), mix, counter));
  }
}

function shuffled(bytes: Generator<number, never>): Tile[] {
  const tiles = [...ALL_TILES];
  for (let i = tiles.length - 1; i > 0; i--) {
    let byte = bytes.next().value;
    while (byte >= 256 - (256 % (i + 1))) byte = bytes.next().value;
    const j = byte % (i + 1);
    [tiles[i], tiles[j]] = [tiles[j] as Tile, tiles[i] as Tile];
  }
  return tiles;
}

function isLopsided(hand: readonly Tile[]): boolean {
  const longSuit = SUITS.some((suit) => hand.filter((tile) => halves(tile).includes(suit)).length >= 6);
  return longSuit || hand.filter(isDouble).length >= 5;
}
