import type { Choice } from "../gen/kozel/v1/review_pb";
import type { Action } from "../gen/kozel/v1/round_pb";
import { candidateOf, type Situation } from "../position/situation";

export type Result = "found" | "foundAsGood" | "asPlayed" | "notThat";

/** Judges a try at a better move. Any move counts that would not itself be called a mistake. */
export function resultOf(action: Action, { candidates }: Choice, situation: Situation): Result {
  const candidate = candidateOf(action, candidates, situation);
  if (candidate?.played) return "asPlayed";
  if (!candidate || candidate.mistake) return "notThat";
  return candidate === candidates[0] ? "found" : "foundAsGood";
}

export function isSolved(result: Result | undefined): result is "found" | "foundAsGood" {
  return result === "found" || result === "foundAsGood";
}
