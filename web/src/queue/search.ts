import { signal } from "@preact/signals";
import { recall, remember } from "../device/storage";
import { newId, queue } from "../net/api";
import { fetchInbox, inbox, notePlace } from "../net/inbox";
import { goTo } from "../ui/navigation";
import { patiently } from "../ui/request";
import { beganMatch, type News, newsOf, type Wish, wishOf } from "./searchEvents";

/** What became of the last wait, and what it was for. */
export const news = signal<{ kind: News; wish: Wish }>();

let leaving = false;

export async function joinQueue(wish: Wish): Promise<void> {
  const request = { ...wish, requestId: newId() };
  const { place } = await patiently(() => queue.joinQueue(request));
  notePlace(place);
  news.value = undefined;
}

export async function leaveQueue(): Promise<void> {
  leaving = true;
  try {
    notePlace((await patiently(() => queue.leaveQueue({}))).place);
    news.value = undefined;
  } finally {
    leaving = false;
  }
}

export async function confirmMatch(readyCheckId: string): Promise<void> {
  remember("confirmed", readyCheckId);
  const { place } = await patiently(() => queue.confirmMatch({ readyCheckId }));
  // No place may mean a table or a lapse, and only the inbox can tell which.
  if (place) notePlace(place);
  else fetchInbox();
}

export function followQueue(): void {
  let before = inbox.peek();
  // A match takes its players out of the queue a moment after its start, and that is no news.
  let satDown = false;
  inbox.subscribe((after) => {
    const place = before.queue;
    const began = beganMatch(before, after);
    const kind = after.at > 0 && !leaving && !satDown ? newsOf(before, after) : undefined;
    satDown = !!place && !!after.queue && (satDown || began);
    before = after;
    if (place && kind) {
      news.value = { kind, wish: wishOf(place) };
    } else if (after.at === 0 || began || after.queue?.readyCheck || !place !== !after.queue) {
      news.value = undefined;
    }
    // Only the device that confirmed goes: two of a player's devices would race to shuffle.
    const tableId = place?.readyCheck?.id;
    if (tableId === recall("confirmed") && after.tables.some(({ id }) => id === tableId))
      goTo(`/t/${tableId}`);
  });
}
