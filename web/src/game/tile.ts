/** A tile as the server writes it: "1-4". Only a lead may have its higher half first. */
export type Tile = string;

export function halves(tile: Tile): [number, number] {
  return [Number(tile[0]), Number(tile[2])];
}

export function lowerFirst(tile: Tile): Tile {
  const [a, b] = halves(tile);
  return a <= b ? tile : `${b}-${a}`;
}

export function pips(tiles: readonly Tile[]): number {
  return tiles.flatMap(halves).reduce((sum, half) => sum + half, 0);
}

export function isDouble(tile: Tile): boolean {
  return tile[0] === tile[2];
}

export const SUITS = [0, 1, 2, 3, 4, 5, 6];

/** 0-0, 0-1 … 0-6, 1-1 … 6-6: the order from which the shuffle starts. */
export const ALL_TILES: readonly Tile[] = SUITS.flatMap((a) => SUITS.slice(a).map((b) => `${a}-${b}`));
