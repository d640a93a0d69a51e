import type { Round } from "../gen/kozel/v1/round_pb";

/** A place in a replay: a round's index, and how many of its moves have been made. */
export interface Position {
  round: number;
  move: number;
}

export type Step = "first" | "back" | "forward" | "last";

/** Steps one move, or to the round's edge. From the edge, any step crosses into the adjacent round. */
export function afterStep({ round, move }: Position, step: Step, rounds: readonly Round[]): Position {
  const length = (index: number) => rounds[index]?.moves.length ?? 0;
  if (step === "first" || step === "back") {
    if (move > 0) return { round, move: step === "back" ? move - 1 : 0 };
    return round > 0 ? { round: round - 1, move: step === "back" ? length(round - 1) : 0 } : { round, move };
  }
  if (move < length(round)) return { round, move: step === "forward" ? move + 1 : length(round) };
  if (round + 1 >= rounds.length) return { round, move };
  return { round: round + 1, move: step === "forward" ? 0 : length(round + 1) };
}
