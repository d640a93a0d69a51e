import { computed, signal } from "@preact/signals";
import { readStored, writeStored } from "../device/storage";
import { pool, queue } from "../net/api";
import { fetchInbox, inbox, ownTable, readyCheck, setQueuePlace } from "../net/inbox";
import { newId } from "../net/requestId";
import { retryBriefly } from "../net/retry";
import { myId } from "../net/session";
import type { Search, SearchEvent } from "./searchEvents";

// What a waiting player can ask of the server. watch.ts has what the page does unasked.

export const ANY_GAME: Search = {
  variant: "kozel",
  rated: false,
  pairId: "",
  anyGame: true,
  acceptCasual: false,
};

/** What happened to the last wait, and what was searched for. */
export const lastEvent = signal<{ kind: SearchEvent; search?: Search }>();
/** The player is ending a wait or a ready check from this page, so its end needs no notice. */
export const ownActions = { leaving: false, declinedId: "", acceptedSmallGameAt: 0 };

/** The ready check whose confirmation is on its way. */
export const confirming = signal<string>();
/** The ready check that the player has yet to answer. */
export const unanswered = computed(() => {
  const check = readyCheck.value;
  return check && !check.youConfirmed && check.id !== confirming.value ? check : undefined;
});

/** Sends a request whose result only the inbox shows, and returns when it does, or could not be fetched. */
async function change(request: () => Promise<unknown>): Promise<void> {
  await retryBriefly(request);
  await fetchInbox();
}

export async function joinQueue(search: Search): Promise<void> {
  const request = { ...search, requestId: newId() };
  const { place } = await retryBriefly(() => queue.joinQueue(request));
  setQueuePlace(place);
  lastEvent.value = undefined;
  dismissNotes();
}

export function rememberSearch(search: Search): void {
  writeStored("search", { playerId: myId.value, search });
}

/** The player's last search that this device has seen, which their partner may have begun. */
export function lastSearch(): Search {
  const stored = readStored<{ playerId: string; search: Search }>("search");
  return stored && stored.playerId === myId.value ? stored.search : ANY_GAME;
}

export async function leaveQueue(): Promise<void> {
  ownActions.leaving = true;
  try {
    setQueuePlace((await retryBriefly(() => queue.leaveQueue({}))).place);
    lastEvent.value = undefined;
    dismissNotes();
  } finally {
    ownActions.leaving = false;
  }
}

export async function confirmMatch(readyCheckId: string): Promise<void> {
  writeStored("confirmed", readyCheckId);
  const { place } = await retryBriefly(() => queue.confirmMatch({ readyCheckId }));
  // The match's table may have come first, in a frame.
  if (!readyCheck.value && ownTable(readyCheckId)) return;
  // Only the inbox has a seat's check, and tells whether one that has gone became a match.
  if (place?.readyCheck) setQueuePlace(place);
  else await fetchInbox();
}

export function declineMatch(readyCheckId: string): Promise<void> {
  ownActions.declinedId = readyCheckId;
  return change(() => pool.declineMatch({ readyCheckId }));
}

/** Asks to be called. An empty `tableId` means the queue, and 0 seconds cancels the request. */
export function callMe(tableId: string, seconds: number): Promise<void> {
  return change(() => pool.callMe({ tableId, seconds }));
}

export function answerSmallGame(tableId: string, accept: boolean): Promise<void> {
  ownActions.acceptedSmallGameAt = accept ? Date.now() : 0;
  return change(() => pool.answerSmallGame({ tableId, accept }));
}

/** Hides the notes at once. If the server does not hear of it, they come back with the next inbox. */
export function dismissNotes(): void {
  const kinds = inbox.peek().notes.map(({ kind }) => kind);
  if (kinds.length === 0) return;
  inbox.value = { ...inbox.peek(), notes: [] };
  change(() => pool.dismissNotes({ kinds })).catch(() => undefined);
}
