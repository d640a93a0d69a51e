import { batch, computed, effect, signal } from "@preact/signals";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { type GetInboxResponse, type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import type { QueuePlace } from "../gen/kozel/v1/queue_pb";
import { lobby } from "./api";
import { resource } from "./resource";
import { myId, refreshMe } from "./session";

/** The queue is polled, since its length changes with no hint, and a lost hint must not cost a match. */
const POLL_MS = 3000;
/** A slow answer delays the next poll by up to this, since a crowd's polls may be what made it slow. */
const MAX_EXTRA_DELAY_MS = 6000;
/** The delay is shorter in a ready check, where a player who has not polled for long counts as gone. */
const MAX_EXTRA_DELAY_IN_CHECK_MS = 1500;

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
  rosterClaims: [],
  hasSanctions: false,
  plans: [],
  arrangedGames: [],
  comingToEvening: false,
  clubEvenings: [],
  seatCalls: [],
  notes: [],
  at: 0,
};

export const inbox = signal(EMPTY);
/** The inbox could not be fetched, so what is shown may be old. */
export const inboxStale = signal(false);

/** The player's ready check, for their place in the queue or for their seat. */
export const readyCheck = computed(() => inbox.value.queue?.readyCheck ?? inbox.value.seatCheck);

let answerMs = 0;
const awaitingAnswer: (() => void)[] = [];

function resolveAwaiting(): void {
  for (const resolve of awaitingAnswer.splice(0)) resolve();
}

async function load() {
  if (!myId.peek()) return undefined;
  const began = Date.now();
  const answer = await lobby.getInbox({});
  answerMs = Date.now() - began;
  return answer;
}

const inboxResource = resource(load, {
  topics: ["inbox"],
  onValue(answer) {
    resolveAwaiting();
    if (!answer) return;
    batch(() => {
      inboxStale.value = false;
      inbox.value = { ...answer, at: Date.now() };
    });
  },
  onFault({ code }) {
    resolveAwaiting();
    inboxStale.value = true;
    if (code === ErrorCode.NOT_SIGNED_IN) refreshMe();
  },
});

export const refreshInbox = inboxResource.refresh;

/** Fetches the inbox after a change, and returns when it shows the change, or could not be fetched. */
export function fetchInbox(): Promise<void> {
  inboxResource.discardPending();
  refreshInbox();
  return new Promise((resolve) => awaitingAnswer.push(resolve));
}

/** Stores the place that a queue call returned, a round trip sooner than the inbox would show it. */
export function setQueuePlace(queue: QueuePlace | undefined): void {
  inboxResource.discardPending();
  inbox.value = { ...inbox.value, queue, at: Date.now() };
}

export function ownTable(tableId: string): Table | undefined {
  return inbox.value.tables.find(({ id }) => id === tableId);
}

/** Brings the inbox in line with a table that a frame or an answer has brought. */
export function noteTable(table?: Table): void {
  if (!table) return;
  const { tables, invitations, clubCalls, queue, seatCheck } = inbox.value;
  const known = ownTable(table.id);
  const seated = table.yourSeat !== undefined;
  if (known ? known.revision > table.revision : !seated) return;
  // A ready check may be for a table that exists already.
  const endsCheck = readyCheck.value?.id === table.id && table.state !== TableState.GATHERING;
  const own = seated && table.state !== TableState.FINISHED ? [table] : [];
  inboxResource.discardPending();
  inbox.value = {
    ...inbox.value,
    tables: known ? tables.flatMap((other) => (other === known ? own : other)) : [...own, ...tables],
    invitations: invitations.filter(({ tableId }) => tableId !== table.id),
    plans: inbox.value.plans.filter(({ bookingId }) => bookingId !== table.id),
    arrangedGames: inbox.value.arrangedGames.filter(
      ({ arrangementId }) => arrangementId !== table.arrangementId,
    ),
    clubCalls: clubCalls.filter((call) => call.table?.id !== table.id),
    queue: endsCheck ? undefined : queue,
    seatCheck: endsCheck ? undefined : seatCheck,
  };
}

/** Keeps `inbox` up to date for whoever is signed in. */
export function startInbox(): void {
  myId.subscribe(() => {
    inboxResource.discardPending();
    inbox.value = EMPTY;
    refreshInbox();
  });
  inboxResource.start();
  effect(() => {
    const { queue, seatCalls } = inbox.value;
    const check = readyCheck.value;
    // A hidden page may wait hours for a call, and the socket's hint is then enough.
    const isQueued = queue && !queue.playingTableId && !(queue.call && document.hidden);
    // A seated player who was told that they may leave the page gets no hint if calls stop reaching them.
    if (!check && !isQueued && (seatCalls.length === 0 || document.hidden)) return;
    const extraDelay = Math.min(4 * answerMs, check ? MAX_EXTRA_DELAY_IN_CHECK_MS : MAX_EXTRA_DELAY_MS);
    const timer = setTimeout(refreshInbox, POLL_MS + extraDelay);
    return () => clearTimeout(timer);
  });
}
