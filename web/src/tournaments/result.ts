import type { Rules } from "../gen/kozel/v1/rules_pb";
import { Decision, type Game } from "../gen/kozel/v1/tournament_pb";

/** What the form's "Who won" holds, other than an entry's number. */
export const BY_SCORE = -1;
export const NOBODY = 0;
export const NOT_CHOSEN = -2;

export function countsUp(rules: Rules | undefined): boolean {
  return rules?.variant === "sea";
}

/** Returns the entry with the better score. Undefined for a tie, or until there are two scores. */
export function winnerByScore(
  rules: Rules | undefined,
  entries: number[],
  score: number[],
): number | undefined {
  const [one = Number.NaN, other = Number.NaN] = score;
  const ahead = countsUp(rules) ? one - other : other - one;
  return ahead ? entries[ahead > 0 ? 0 : 1] : undefined;
}

/** The choice with which saving the form untouched changes nothing. */
export function storedChoice(rules: Rules | undefined, { decision, entries, score, winner }: Game): number {
  const isOpen = !decision || decision === Decision.VOID;
  return isOpen || winnerByScore(rules, entries, score) === winner ? BY_SCORE : winner;
}
