import type { Tile } from "../game/tile";

/** The hand in the order that the player gave it. Tiles that are new to it go to the right. */
export function inOrder(hand: readonly Tile[], order: readonly Tile[]): Tile[] {
  return [...order.filter((tile) => hand.includes(tile)), ...hand.filter((tile) => !order.includes(tile))];
}

export function moved(order: readonly Tile[], tile: Tile, place: number): Tile[] {
  const rest = order.filter((other) => other !== tile);
  rest.splice(Math.max(0, place), 0, tile);
  return rest;
}
