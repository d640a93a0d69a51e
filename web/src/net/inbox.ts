import { batch, effect, signal } from "@preact/signals";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { GetInboxResponse } from "../gen/kozel/v1/lobby_pb";
import type { QueuePlace } from "../gen/kozel/v1/queue_pb";
import { lobby } from "./api";
import { refetcher } from "./resource";
import { myId, refreshMe } from "./session";
import { hints } from "./subscriptions";

/** No hint comes when the number who wait changes, and a lost one must not cost a player the match. */
const WHILE_QUEUED_MS = 3000;

interface Contents extends Omit<GetInboxResponse, `$${string}`> {
  /** When the queue's times were true, by this device's clock. */
  at: number;
}

const EMPTY: Contents = {
  invitations: [],
  tables: [],
  tournamentCalls: [],
  clubCalls: [],
  clubApplicants: [],
  hasSanctions: false,
  at: 0,
};

export const inbox = signal(EMPTY);
/** The inbox could not be fetched, so what is shown may be old. */
export const inboxStale = signal(false);

/** Counts what we have learnt by other ways, which an answer that was already on its way would undo. */
let overtaken = 0;

export const refreshInbox = refetcher(
  async () => {
    if (!myId.peek()) return;
    const asked = overtaken;
    const answer = await lobby.getInbox({});
    if (asked !== overtaken) return refreshInbox();
    batch(() => {
      inboxStale.value = false;
      inbox.value = { ...answer, at: Date.now() };
    });
  },
  ({ code }) => {
    inboxStale.value = true;
    if (code === ErrorCode.NOT_SIGNED_IN) refreshMe();
  },
);

/** Takes in the queue's own answer, which comes a round trip sooner than the inbox would. */
export function setQueuePlace(queue: QueuePlace | undefined): void {
  overtaken++;
  inbox.value = { ...inbox.value, queue, at: Date.now() };
}

export function startInbox(): void {
  myId.subscribe(() => {
    overtaken++;
    inbox.value = EMPTY;
    refreshInbox();
  });
  hints.subscribe(refreshInbox);
  effect(() => {
    const { queue } = inbox.value;
    if (!queue) return;
    const timer = setTimeout(refreshInbox, WHILE_QUEUED_MS);
    return () => clearTimeout(timer);
  });
}
