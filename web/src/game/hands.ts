import { type Action, ActionKind, type Move } from "../gen/kozel/v1/round_pb";
import { lowerFirst, type Tile } from "./tile";

export const HAND_SIZE = 7;

export interface Deal {
  /** By seat. */
  hands: Tile[][];
  /** In the order of drawing. */
  boneyard: Tile[];
}

/** Who holds what once `moves` have been made from `deal`. */
export function afterMoves(deal: Deal, moves: readonly Move[]): Deal {
  const hands = deal.hands.map((hand) => [...hand]);
  const boneyard = [...deal.boneyard];
  for (const { seat, action } of moves) {
    const laid = tilesOf(action);
    const drawn = action?.kind === ActionKind.DRAW ? boneyard.splice(0, 1) : [];
    hands[seat] = [...(hands[seat] ?? []).filter((tile) => !laid.includes(tile)), ...drawn];
  }
  return { hands, boneyard };
}

export function tilesOf(action: Action | undefined): Tile[] {
  return action?.placements.map(({ tile }) => lowerFirst(tile)) ?? [];
}
