import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import type { JoinQueueRequest, QueuePlace } from "../gen/kozel/v1/queue_pb";

export type SearchEvent =
  | "youMissed"
  | "pairMissed"
  | "partnerMissed"
  | "othersMissed"
  | "outOfQueue"
  | "pairOutOfQueue"
  | "replaced";
export type Search = Pick<JoinQueueRequest, "variant" | "rated" | "pairId">;

interface InboxSnapshot {
  queue?: QueuePlace;
  tables: Table[];
}

export function searchOf({ variant, rated, pair }: QueuePlace): Search {
  return { variant, rated, pairId: pair?.id ?? "" };
}

/** At a new table, or at one that was gathering. */
export function beganMatch(before: InboxSnapshot, after: InboxSnapshot): boolean {
  const started = ({ tables }: InboxSnapshot) => tables.filter(({ state }) => state !== TableState.GATHERING);
  return started(after).some(
    ({ id, state }) => !started(before).some((was) => was.id === id && was.state === state),
  );
}

/** The server tells only how things stand. What became of a wait follows from two looks at the inbox. */
export function searchEventOf(before: InboxSnapshot, after: InboxSnapshot): SearchEvent | undefined {
  if (!before.queue || beganMatch(before, after)) return undefined;
  const { readyCheck: check, pair } = before.queue;
  if (after.queue) {
    const isSame = JSON.stringify(searchOf(before.queue)) === JSON.stringify(searchOf(after.queue));
    if (!isSame) return after.queue.startedByPartner ? "replaced" : undefined;
    return check && !after.queue.readyCheck ? "othersMissed" : undefined;
  }
  if (!check) return pair ? "pairOutOfQueue" : "outOfQueue";
  if (pair) return check.youConfirmed ? "partnerMissed" : "pairMissed";
  return check.youConfirmed ? "outOfQueue" : "youMissed";
}
