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

/** Whether one of the player's matches started between two snapshots of the inbox. */
export function beganMatch(before: InboxSnapshot, after: InboxSnapshot): boolean {
  const started = ({ tables }: InboxSnapshot) => tables.filter(({ state }) => state !== TableState.GATHERING);
  return started(after).some(
    ({ id, state }) => !started(before).some((was) => was.id === id && was.state === state),
  );
}

/** Works out what happened to a search from two snapshots of the inbox, since the server sends only state. */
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
