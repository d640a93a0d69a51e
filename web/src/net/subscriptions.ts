import { effect, signal } from "@preact/signals";
import type { Hall } from "../gen/kozel/v1/lobby_pb";
import { myId } from "./session";
import { socket } from "./socket";

// A Listen frame replaces the one before, so all that the page wants to be told of is asked for here.

export const hallShown = signal(false);
export const hall = signal<Hall>();
/** The club or the tournament on show, and a count that rises whenever it may have changed. */
export const pageShown = signal("");
export const pageHints = signal(0);
/** Rises whenever the inbox, and with it the player's people and talk, may have changed. */
export const hints = signal(0);

export function hint(): void {
  hints.value = hints.peek() + 1;
}

export function startSubscriptions(): void {
  document.addEventListener("visibilitychange", () => document.hidden || hint());
  effect(() => {
    const wanted = { inbox: !!myId.value, hall: hallShown.value, pageId: pageShown.value };
    const onConnect = () => socket.send({ case: "listen", value: wanted });
    if (!wanted.inbox && !wanted.hall && !wanted.pageId) return onConnect();
    return socket.listen({
      onConnect,
      receive({ body }) {
        // One comes soon after every Listen, which covers all that was missed while there was no socket.
        if (body.case === "inboxChanged") hint();
        if (body.case === "pageChanged") pageHints.value = pageHints.peek() + 1;
        if (body.case === "hall") hall.value = body.value;
      },
    });
  });
}
