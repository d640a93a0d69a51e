import type { Choice, RoundReview } from "../gen/kozel/v1/review_pb";
import { type Action, Mover } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import type { Position } from "../match/position";
import type { Mark } from "../position/Marks";

/** A mistake, at the position just before it was made. */
export interface Mistake extends Position {
  seat: number;
  by: Mover;
  played: Action;
  better: Action;
  chance: number;
  points: number;
  /** Absent in a review that an earlier release made. */
  choice?: Choice;
}

/** Every mistake of the match, in the order of play. */
export function mistakesIn(view: TableView, reviews: readonly RoundReview[]): Mistake[] {
  return reviews.flatMap(({ number, mistakes, decisions }) =>
    mistakes.flatMap(({ move, better, chance, points }) => {
      const round = number - 1;
      const { seat = 0, by = Mover.PLAYER, action: played } = view.rounds[round]?.moves[move] ?? {};
      // A move that was copied from another match is nobody's in this one.
      if (!played || !better || by === Mover.COPIED) return [];
      const choice = decisions.find((decision) => decision.move === move);
      return { round, move, seat, by, played, better, chance, points, choice };
    }),
  );
}

export function marksOf({ played, better }: Mistake): Mark[] {
  return [
    { action: played, kind: "played" },
    { action: better, kind: "better" },
  ];
}

/** Adds newer rounds to those already in hand. A replica of an older release may send older ones. */
export function merged(
  rounds: readonly RoundReview[],
  newer: readonly RoundReview[],
): readonly RoundReview[] {
  if (newer.length === 0) return rounds;
  const all = [...rounds];
  for (const round of newer) {
    if (round.version >= (all[round.number - 1]?.version ?? 0)) all[round.number - 1] = round;
  }
  return all;
}
