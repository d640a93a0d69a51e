import type { Rules } from "../gen/kozel/v1/rules_pb";
import { Ending, type Outcome } from "../gen/kozel/v1/table_pb";

/** Whether one round won the match outright: only then is a match played out with nobody at the target. */
export function isKnockout(rules: Rules | undefined, { ending }: Outcome, score: readonly number[]): boolean {
  return ending === Ending.PLAYED_OUT && score.every((points) => points < (rules?.target ?? 0));
}
