import { tilesOf } from "../game/hands";
import { type Line, suitAt } from "../game/line";
import { lowerFirst, type Tile } from "../game/tile";
import type { Action, End, Placement } from "../gen/kozel/v1/round_pb";

// Narrows the server's list of legal actions to the one that the player means. It knows no rules.

/** The tiles that the player has picked up, and those of them to be laid face down. */
export interface Choice {
  tiles: Tile[];
  faceDown: Tile[];
}

export const NO_CHOICE: Choice = { tiles: [], faceDown: [] };

/** The legal actions that lay just the chosen tiles, in the chosen way. */
export function matching(legal: readonly Action[], choice: Choice): Action[] {
  const chosen = ({ tile, faceDown }: Placement) =>
    choice.tiles.includes(lowerFirst(tile)) && faceDown === choice.faceDown.includes(tile);
  return legal.filter(
    ({ placements }) =>
      placements.length > 0 && placements.length === choice.tiles.length && placements.every(chosen),
  );
}

/**
 * One action for each real choice. Ends of one suit are the same to the game, so the shortest arm is
 * taken, which keeps the line compact. The order of doubles matters only when the first makes the cross.
 */
export function realChoices(actions: readonly Action[], line: Line | undefined): Action[] {
  if (!line) return actions.slice(0, 1);
  const length = ({ placements }: Action) =>
    placements.reduce((sum, { end }) => sum + (line.arms.get(end)?.length ?? 0), 0);
  const byResult = new Map<string, Action>();
  for (const action of actions) {
    const parts = action.placements.map(({ tile, end }) => `${tile} on ${suitAt(line, end)}`);
    const result = (line.awaitsCross ? parts : parts.sort()).join();
    const rival = byResult.get(result);
    if (!rival || length(action) < length(rival)) byResult.set(result, action);
  }
  return [...byResult.values()];
}

/** What a tap on `end` plays. Several doubles take several ends, so they are laid with a button. */
export function actionAt(actions: readonly Action[], end: End): Action | undefined {
  return actions.find(({ placements }) => placements.length === 1 && placements[0]?.end === end);
}

/** The doubles that could be laid in the same move as the chosen tiles. */
export function doublesToAdd(legal: readonly Action[], choice: Choice): Tile[] {
  const wider = legal
    .map(tilesOf)
    .filter((tiles) => tiles.length > 1 && choice.tiles.every((tile) => tiles.includes(tile)));
  return [...new Set(wider.flat())].filter((tile) => !choice.tiles.includes(tile)).sort();
}

export function mayLieFaceDown(legal: readonly Action[], tile: Tile): boolean {
  return legal.some(({ placements }) => placements.some((laid) => laid.faceDown && laid.tile === tile));
}

/** What is left of a choice when the hand or the legal actions have changed. */
export function stillOpen(choice: Choice, hand: readonly Tile[], legal: readonly Action[]): Choice {
  if (matching(legal, choice).length > 0) return choice;
  return { tiles: choice.tiles.filter((tile) => hand.includes(tile)).slice(0, 1), faceDown: [] };
}

/** Whether a tile can go neither with other doubles nor face down, so that only its end is in question. */
export function isPlain(legal: readonly Action[], tile: Tile): boolean {
  return doublesToAdd(legal, { tiles: [tile], faceDown: [] }).length === 0 && !mayLieFaceDown(legal, tile);
}
