import type { GamePool } from "../gen/kozel/v1/lobby_pb";
import type { PoolCount, QueuePlace } from "../gen/kozel/v1/queue_pb";
import type { Search } from "./searchEvents";

export type WaitingCount = Pick<PoolCount, "here" | "callable">;

const NOBODY: WaitingCount = { here: 0, callable: 0 };

/** Who waits besides the player and their partner. An older lobby sends only the queue's length. */
export function othersInQueue({ others, waiting, pair }: QueuePlace): WaitingCount {
  return others ?? { here: Math.max(0, waiting - (pair ? 2 : 1)), callable: 0 };
}

/** Who waits for the best attended of the games that a search would take. */
export function othersForSearch(
  { variant, rated, anyGame, acceptCasual }: Search,
  games: GamePool[],
): WaitingCount {
  const size = ({ here, callable }: WaitingCount) => here + callable;
  return games
    .filter((game) => (anyGame || game.variant === variant) && (game.rated ? rated : !rated || acceptCasual))
    .map(({ players }) => players ?? NOBODY)
    .reduce((best, next) => (size(next) > size(best) ? next : best), NOBODY);
}

/**
 * The order in which the picture's chairs fill. The `known` players come first: the reader, then the partner.
 * The server only counts the rest, so they take the opponents' chairs before the partner's.
 */
export function fillingOrder(known: number): number[] {
  return known > 1 ? [0, 2, 1, 3] : [0, 1, 3, 2];
}
