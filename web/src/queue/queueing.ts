import { signal } from "@preact/signals";
import type { JoinQueueRequest } from "../gen/kozel/v1/queue_pb";
import { fetchInbox, inbox, notePlace } from "../inbox/contents";
import { newId, queue } from "../net/api";
import { patiently } from "../net/request";
import { goTo } from "../site/route";
import { recall, remember } from "../storage";
import { type News, newsOf } from "./news";

export type Wish = Pick<JoinQueueRequest, "variant" | "rated" | "pairId">;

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
  inbox.subscribe((after) => {
    const place = before.queue;
    const kind = after.at > 0 && !leaving ? newsOf(before, after) : undefined;
    before = after;
    if (place && kind) {
      news.value = {
        kind,
        wish: { variant: place.variant, rated: place.rated, pairId: place.pair?.id ?? "" },
      };
    } else if (after.at === 0 || after.queue?.readyCheck || !place !== !after.queue) {
      news.value = undefined;
    }
    // Only the device that confirmed goes: two of a player's devices would race to shuffle.
    const tableId = place?.readyCheck?.id;
    if (tableId === recall("confirmed") && after.tables.some(({ id }) => id === tableId))
      goTo(`/t/${tableId}`);
  });
}
