import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import type { MyPair } from "../gen/kozel/v1/people_pb";
import type { JoinQueueRequest, QueuePlace, ReadyCheck, WaitNote } from "../gen/kozel/v1/queue_pb";

export type SearchEvent =
  | "youMissed"
  | "pairMissed"
  | "partnerMissed"
  | "othersMissed"
  | "outOfQueue"
  | "pairOutOfQueue"
  | "replaced"
  | "callOver";
export type Search = Pick<JoinQueueRequest, "variant" | "rated" | "pairId" | "anyGame" | "acceptCasual">;

interface InboxSnapshot {
  queue?: QueuePlace;
  seatCheck?: ReadyCheck;
  tables: Table[];
  notes: WaitNote[];
}

export function searchOf({ variant, rated, pair, anyGame, acceptCasual }: QueuePlace): Search {
  return { variant, rated, pairId: pair?.id ?? "", anyGame, acceptCasual };
}

/** Whether one of the player's matches started between two snapshots of the inbox. Practice ends no wait. */
export function beganMatch(before: InboxSnapshot, after: InboxSnapshot): boolean {
  const started = ({ tables }: InboxSnapshot) =>
    tables.filter(({ state, practice }) => state !== TableState.GATHERING && !practice);
  return started(after).some(
    ({ id, state }) => !started(before).some((was) => was.id === id && was.state === state),
  );
}

/** Whether the server wrote a note between two snapshots. It keeps only the latest of each kind. */
export function hasNewNote(before: InboxSnapshot, after: InboxSnapshot): boolean {
  return after.notes.some(
    ({ kind, secondsAgo }) => !before.notes.some((was) => was.kind === kind && was.secondsAgo <= secondsAgo),
  );
}

/** Works out from two snapshots of the inbox what happened to a wait, if the server has no note of it. */
export function searchEventOf(before: InboxSnapshot, after: InboxSnapshot): SearchEvent | undefined {
  if (beganMatch(before, after) || hasNewNote(before, after)) return undefined;
  const isAskedAgain = !!(after.seatCheck ?? after.queue?.readyCheck);
  if (before.seatCheck) {
    const { youConfirmed, fromTableId } = before.seatCheck;
    const keptSeat = after.tables.some(({ id }) => id === fromTableId);
    return youConfirmed && keptSeat && !isAskedAgain ? "othersMissed" : undefined;
  }
  if (!before.queue) return undefined;
  const { readyCheck: check, pair } = before.queue;
  if (after.queue) {
    const isSame = JSON.stringify(searchOf(before.queue)) === JSON.stringify(searchOf(after.queue));
    if (!isSame) return after.queue.startedByPartner ? "replaced" : undefined;
    // Whoever has asked to be called keeps their place though it was they who did not confirm.
    return check && !isAskedAgain && !after.queue.call?.idle ? "othersMissed" : undefined;
  }
  if (!check) return pair ? "pairOutOfQueue" : "outOfQueue";
  if (pair) return check.youConfirmed ? "partnerMissed" : "pairMissed";
  return check.youConfirmed ? "outOfQueue" : "youMissed";
}

/** A pair's search cannot be repeated once the pair has parted, or while the partner is banned. */
export function canRepeat({ pairId }: Pick<Search, "pairId">, pairs: MyPair[]): boolean {
  return !pairId || pairs.some(({ pair, partnerBanned }) => pair?.id === pairId && !partnerBanned);
}
