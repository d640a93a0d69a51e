import { type Move, Mover, type Round } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { currentRound } from "../match/view";

/** How far into a match somebody has seen. */
export interface Bookmark {
  round: number;
  moves: number;
  ended: boolean;
}

export interface MatchEvents {
  /** The rounds that have ended since. */
  ended: Round[];
  /** The moves made since, in the current round. */
  moves: Move[];
}

export function bookmarkOf(view: TableView): Bookmark {
  const round = currentRound(view);
  return { round: round?.number ?? 0, moves: round?.moves.length ?? 0, ended: !!round?.showdown };
}

export function eventsSince(seen: Bookmark, view: TableView): MatchEvents {
  const round = currentRound(view);
  return {
    ended: view.rounds.filter(
      ({ number, showdown }) => showdown && number > seen.round - (seen.ended ? 0 : 1),
    ),
    moves: round?.moves.slice(round.number === seen.round ? seen.moves : 0) ?? [],
  };
}

/** Returns what was missed, unless the table shows it anyway: one move, or the current round's end. */
export function missedSince(seen: Bookmark, view: TableView): MatchEvents | undefined {
  const { ended, moves } = eventsSince(seen, view);
  const round = currentRound(view);
  const missed = { ended: ended.filter((one) => one !== round), moves: round?.showdown ? [] : moves };
  return !view.outcome && (missed.ended.length > 0 || missed.moves.length > 1) ? missed : undefined;
}

/** Whether a time-out or a bot made one of the seat's moves. */
export function wasMovedFor(seat: number | undefined, { ended, moves }: MatchEvents): boolean {
  return [...moves, ...ended.flatMap((round) => round.moves)].some(
    (move) => move.seat === seat && move.by !== Mover.PLAYER && move.by !== Mover.FORCED,
  );
}
