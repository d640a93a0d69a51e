import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import type { JoinQueueRequest, QueuePlace } from "../gen/kozel/v1/queue_pb";

export type News =
  | "youMissed"
  | "pairMissed"
  | "partnerMissed"
  | "othersMissed"
  | "outOfQueue"
  | "pairOutOfQueue"
  | "replaced";
export type Wish = Pick<JoinQueueRequest, "variant" | "rated" | "pairId">;

interface Sight {
  queue?: QueuePlace;
  tables: Table[];
}

export function wishOf({ variant, rated, pair }: QueuePlace): Wish {
  return { variant, rated, pairId: pair?.id ?? "" };
}

/** At a new table, or at one that was gathering. */
export function beganMatch(before: Sight, after: Sight): boolean {
  const started = ({ tables }: Sight) => tables.filter(({ state }) => state !== TableState.GATHERING);
  return started(after).some(
    ({ id, state }) => !started(before).some((was) => was.id === id && was.state === state),
  );
}

/** The server tells only how things stand. What became of a wait follows from two looks at the inbox. */
export function newsOf(before: Sight, after: Sight): News | undefined {
  if (!before.queue || beganMatch(before, after)) return undefined;
  const { readyCheck: check, pair } = before.queue;
  if (after.queue) {
    const isSame = JSON.stringify(wishOf(before.queue)) === JSON.stringify(wishOf(after.queue));
    if (!isSame) return after.queue.startedByPartner ? "replaced" : undefined;
    return check && !after.queue.readyCheck ? "othersMissed" : undefined;
  }
  if (!check) return pair ? "pairOutOfQueue" : "outOfQueue";
  if (pair) return check.youConfirmed ? "partnerMissed" : "pairMissed";
  return check.youConfirmed ? "outOfQueue" : "youMissed";
}
