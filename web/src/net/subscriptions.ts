import { effect, signal } from "@preact/signals";
import type { Hall } from "../gen/kozel/v1/lobby_pb";
import type { Listen } from "../gen/kozel/v1/socket_pb";
import { noteTable } from "./inbox";
import { myId } from "./session";
import { socket } from "./socket";
import { invalidate } from "./topics";

// A Listen frame replaces the previous one, so all the page's subscriptions are sent from here.

export const hallShown = signal(false);
export const hall = signal<Hall>();
/** Gives Listen's fields for the club or the tournament on show. Each new value sends a Listen. */
export const pageShown = signal<() => Pick<Listen, "pageId" | "pageUpdates" | "pageVersion">>();
const hallUpdates = signal(true);
/** The hall's frames are applied in order, since the code for its updates is loaded at the first one. */
let hallApplied: Promise<unknown> = Promise.resolve();

function changeHall(next: () => Hall | undefined | Promise<Hall | undefined>): void {
  hallApplied = hallApplied
    .then(next)
    .then((value) => (hall.value = hallShown.value ? value : undefined))
    .catch(() => (hallUpdates.value = false));
}

async function updatedHall(update: Uint8Array): Promise<Hall | undefined> {
  const { patchedHall } = await import("./patch");
  return hall.value && patchedHall(hall.value, update);
}

/** Subscribes the socket to what the page shows, and turns the server's hints into invalidations. */
export function startSubscriptions(): void {
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || invalidate("inbox", "people", "talk", "reports", "voidings"),
  );
  effect(() => {
    const wanted = {
      inbox: !!myId.value,
      ownTables: true,
      hall: hallShown.value,
      hallUpdates: hallUpdates.value,
    };
    const page = pageShown.value;
    const onConnect = () => socket.send({ case: "listen", value: { ...wanted, ...page?.() } });
    if (!wanted.inbox && !wanted.hall && !page) return onConnect();
    return socket.listen({
      onConnect,
      receive({ body }) {
        // The frame does not say what changed. One follows every connection, which covers the time offline.
        if (body.case === "inboxChanged") invalidate("inbox", "people", "talk");
        if (body.case === "pageChanged") {
          const { pageId, update } = body.value;
          if (pageId === "hall" && update) changeHall(() => updatedHall(update));
          else invalidate("page");
        }
        if (body.case === "tableChanged") noteTable(body.value.table);
        if (body.case === "hall") changeHall(() => body.value);
      },
    });
  });
}
