import type { Action } from "../gen/kozel/v1/round_pb";
import { ActionKind, type Move } from "../gen/kozel/v1/round_pb";
import { lowerFirst, type Tile } from "./tile";

export interface Deal {
  /** By seat. */
  hands: Tile[][];
  /** First drawn first. */
  boneyard: Tile[];
}

/** Who holds what once `moves` have been made from `deal`. */
export function afterMoves(deal: Deal, moves: readonly Move[]): Deal {
  const hands = deal.hands.map((hand) => [...hand]);
  const boneyard = [...deal.boneyard];
  for (const { seat, action } of moves) {
    const laid = action?.placements.map(({ tile }) => lowerFirst(tile)) ?? [];
    const drawn = action?.kind === ActionKind.DRAW ? boneyard.splice(0, 1) : [];
    hands[seat] = [...(hands[seat] ?? []).filter((tile) => !laid.includes(tile)), ...drawn];
  }
  return { hands, boneyard };
}

export function tilesOf(action: Action): Tile[] {
  return action.placements.map(({ tile }) => lowerFirst(tile));
}
