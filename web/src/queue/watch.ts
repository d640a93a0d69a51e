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
  ownDoing,
  rememberSearch,
  unanswered,
} from "./search";
import { beganMatch, hasNewNote, searchEventOf, searchOf } from "./searchEvents";

/** For so long after a sign of life, the page may answer for the player. An open page alone is no such sign. */
const ATTENTION_MS = 30_000;
/** Shorter than a ready check, so that nobody who has just let one go by counts as here. */
const BACK_MS = 8000;

/** Watches the inbox for what happens to a wait, and goes to the table when its match starts. */
export function watchQueue(): void {
  watchEvents();
  watchStarts();
  watchAttention();
}

/** Whether the page is a puzzle or a lesson, which stands in for the waiting room. */
function isLearning(): boolean {
  return /^\/(puzzles|learn)\b/.test(path.peek());
}

function watchEvents(): void {
  let before = inbox.peek();
  // A match takes its players out of the queue a moment after its start, and that is no news.
  let satDown = false;
  inbox.subscribe((after) => {
    const [was, place] = [before, before.queue];
    before = after;
    if (after.queue) rememberSearch(searchOf(after.queue));
    const began = was.at > 0 && beganMatch(was, after);
    const declined = (place?.readyCheck ?? was.seatCheck)?.id === ownDoing.declinedId;
    const isNews = after.at > 0 && !ownDoing.leaving && !declined && !satDown;
    const kind = isNews ? searchEventOf(was, after) : undefined;
    satDown = !!place && !!after.queue && !after.queue.playingTableId && (satDown || began);
    if (!readyCheck.peek()) ownDoing.declinedId = "";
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
    // Or the one that went from the waiting room to watch or practise, or that is in use for puzzles.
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
function watchAttention(): void {
  let [noticedAt, toldAt, answeredId] = [Date.now(), 0, ""];

  function confirmIfAgreed(): void {
    const check = unanswered.peek();
    if (!readyCheck.peek()) answeredId = "";
    if (!check || check.id === answeredId) return;
    const { id, seats, fromTableId } = check;
    const agreed =
      path.peek() === `/call/${id}` ||
      (fromTableId === id
        ? path.peek() === `/t/${id}` || isLearning()
        : seats < 4 && Date.now() - ownDoing.acceptedSmallGameAt < ATTENTION_MS);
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
    if (toldAt >= noticedAt) return;
    for (const call of [queue?.call, ...seatCalls]) {
      if (!call?.idle) continue;
      toldAt = Date.now();
      const seconds = call.secondsLeft - Math.floor((toldAt - inbox.peek().at) / 1000);
      if (seconds > 0) callMe(call.tableId, seconds).catch(() => undefined);
    }
  }

  function act(): void {
    const since = document.hidden ? Infinity : Date.now() - noticedAt;
    if (since < ATTENTION_MS) confirmIfAgreed();
    if (since < BACK_MS) endIdleness();
  }

  function notice(): void {
    noticedAt = Date.now();
  }

  // A touch only counts later: it may be on its way to "Not now".
  addEventListener("pointerdown", notice);
  addEventListener("keydown", notice);
  // A tap on a notification may only bring an open page to the front.
  for (const type of ["focus", "visibilitychange"]) {
    addEventListener(type, () => {
      notice();
      if (path.peek().startsWith("/call/")) act();
    });
  }
  inbox.subscribe(act);
  path.subscribe(act);
}
