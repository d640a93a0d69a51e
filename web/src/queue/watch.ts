import { readStored } from "../device/storage";
import { TableState } from "../gen/kozel/v1/lobby_pb";
import { inbox, readyCheck } from "../net/inbox";
import { goTo, path, visited } from "../ui/navigation";
import {
  callMe,
  confirming,
  confirmMatch,
  dismissNotes,
  lastEvent,
  ownActions,
  rememberSearch,
  unanswered,
} from "./search";
import { beganMatch, hasNewNote, searchEventOf, searchOf } from "./searchEvents";

/** For this long after the player was last active, the page may confirm for them. */
const AUTO_CONFIRM_MS = 30_000;
/** Shorter than a ready check, so that nobody who has just let one go by counts as here. */
const RECENT_ACTIVITY_MS = 8000;

/** Watches the inbox for what happens to a wait, and goes to the table when its match starts. */
export function watchQueue(): void {
  watchEvents();
  watchStarts();
  watchActivity();
}

/** Whether the page is a puzzle or a lesson, which stands in for the waiting room. */
function isLearning(): boolean {
  return /^\/(puzzles|learn)\b/.test(path.peek());
}

function watchEvents(): void {
  let before = inbox.peek();
  // A match takes its players out of the queue a moment after its start, which needs no notice.
  let satDown = false;
  inbox.subscribe((after) => {
    const [was, place] = [before, before.queue];
    before = after;
    if (after.queue) rememberSearch(searchOf(after.queue));
    const began = was.at > 0 && beganMatch(was, after);
    const declined = (place?.readyCheck ?? was.seatCheck)?.id === ownActions.declinedId;
    const isWorthTelling = after.at > 0 && !ownActions.leaving && !declined && !satDown;
    const kind = isWorthTelling ? searchEventOf(was, after) : undefined;
    satDown = !!place && !!after.queue && !after.queue.playingTableId && (satDown || began);
    if (!readyCheck.peek()) ownActions.declinedId = "";
    if (kind) {
      lastEvent.value = { kind, search: place && searchOf(place) };
    } else if (
      after.at === 0 ||
      began ||
      readyCheck.peek() ||
      hasNewNote(was, after) ||
      !place !== !after.queue
    ) {
      lastEvent.value = undefined;
    }
    if (began) dismissNotes();
  });
}

function watchStarts(): void {
  let [checkId, gathering] = ["", [] as string[]];
  inbox.subscribe(({ tables }) => {
    const here = path.peek();
    // Only the device that confirmed goes: two of a player's devices would race to shuffle.
    const isConfirmed = (id: string) => id === checkId && id === readStored("confirmed");
    // A device also goes if it left the waiting room to watch or practise, or shows a puzzle or a lesson.
    const isAwaited = (id: string) =>
      gathering.includes(id) &&
      !document.hidden &&
      (isLearning() || (here.startsWith("/t/") && visited.some(({ pathname }) => pathname === `/t/${id}`)));
    const started = tables.find(
      ({ id, state }) => state !== TableState.GATHERING && (isConfirmed(id) || isAwaited(id)),
    );
    checkId = started ? "" : (readyCheck.peek()?.id ?? checkId);
    gathering = tables.flatMap(({ id, state }) => (state === TableState.GATHERING ? [id] : []));
    if (started && here !== `/t/${started.id}`) {
      goTo(`/t/${started.id}`, here.startsWith("/call/") ? "replaceState" : "pushState");
    }
  });
}

/** Spares a player who is plainly here a second tap, and tells the server when they are back. */
function watchActivity(): void {
  let [activeAt, toldAt, answeredId] = [Date.now(), 0, ""];

  function confirmIfAgreed(): void {
    const check = unanswered.peek();
    if (!readyCheck.peek()) answeredId = "";
    if (!check || check.id === answeredId) return;
    const { id, seats, fromTableId } = check;
    const agreed =
      path.peek() === `/call/${id}` ||
      (fromTableId === id
        ? path.peek() === `/t/${id}` || isLearning()
        : seats < 4 && Date.now() - ownActions.acceptedSmallGameAt < AUTO_CONFIRM_MS);
    if (!agreed) return;
    // Once only: after a failure, the dialog asks.
    confirming.value = answeredId = id;
    void confirmMatch(id)
      .catch(() => undefined)
      .then(() => {
        confirming.value = undefined;
      });
  }

  function endIdleness(): void {
    const { queue, seatCalls } = inbox.peek();
    if (toldAt >= activeAt) return;
    for (const call of [queue?.call, ...seatCalls]) {
      if (!call?.idle) continue;
      toldAt = Date.now();
      const seconds = call.secondsLeft - Math.floor((toldAt - inbox.peek().at) / 1000);
      if (seconds > 0) callMe(call.tableId, seconds).catch(() => undefined);
    }
  }

  function act(): void {
    const since = document.hidden ? Infinity : Date.now() - activeAt;
    if (since < AUTO_CONFIRM_MS) confirmIfAgreed();
    if (since < RECENT_ACTIVITY_MS) endIdleness();
  }

  function noteActivity(): void {
    activeAt = Date.now();
  }

  // A touch confirms nothing at once, since it may be a tap on "Not now".
  addEventListener("pointerdown", noteActivity);
  addEventListener("keydown", noteActivity);
  // A tap on a notification may only bring an open page to the front.
  for (const type of ["focus", "visibilitychange"]) {
    addEventListener(type, () => {
      noteActivity();
      if (path.peek().startsWith("/call/")) act();
    });
  }
  inbox.subscribe(act);
  path.subscribe(act);
}
