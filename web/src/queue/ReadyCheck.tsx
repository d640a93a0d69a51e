import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { playCues } from "../device/feedback";
import type { ReadyCheck as Check, QueuePlace } from "../gen/kozel/v1/queue_pb";
import { describeFault } from "../messages/faults";
import { words } from "../messages/language";
import { inbox, refreshInbox } from "../net/inbox";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Notice, type NoticeAction } from "../ui/Notice";
import { useRequest } from "../ui/request";
import { useTicks } from "../ui/ticks";
import { alertTitle } from "../ui/title";
import { describeSearch } from "./describe";
import { confirmMatch, leaveQueue } from "./search";
import "./ReadyCheck.css";

const TICK_MS = 250;
const SEATS = [0, 1, 2, 3];

/** Asks the player to confirm a match that the queue has found. With `quiet` it is a banner, not a dialog. */
export function ReadyCheck({ quiet = false }: { quiet?: boolean }) {
  const place = inbox.value.queue;
  const check = place?.readyCheck;
  return check ? <Prompt key={`${check.id}${quiet}`} place={place} check={check} quiet={quiet} /> : null;
}

function Prompt({ place, check, quiet }: { place: QueuePlace; check: Check; quiet: boolean }) {
  const { matchmaking } = words();
  const { busy, fault, run } = useRequest();
  const dialog = useRef<HTMLDialogElement>(null);
  useTicks(TICK_MS);
  const seconds = Math.max(0, Math.ceil((check.msLeft - Math.max(0, Date.now() - inbox.value.at)) / 1000));
  const confirm = () => run(() => confirmMatch(check.id));
  const decline = () => run(leaveQueue);

  const open = () => {
    dialog.current?.showModal();
    // Not on a button: a key meant for the page underneath must not answer for the player.
    dialog.current?.querySelector("h2")?.focus();
  };
  useLayoutEffect(open, []);
  useEffect(() => playCues("turn"), []);
  useLayoutEffect(() => {
    alertTitle.value = check.youConfirmed ? undefined : `● ${matchmaking.found}`;
    return () => {
      alertTitle.value = undefined;
    };
  }, [check.youConfirmed, matchmaking]);
  useEffect(() => {
    if (seconds === 0) refreshInbox();
  }, [seconds === 0]);

  if (quiet) {
    const actions: NoticeAction[] = [
      [matchmaking.notNow, decline],
      [matchmaking.confirm, confirm, "primary"],
    ];
    return (
      <Notice actions={check.youConfirmed ? [] : actions} busy={busy}>
        {matchmaking.found} <span aria-hidden="true">{seconds}</span> {fault && describeFault(fault)}
      </Notice>
    );
  }
  return (
    <dialog
      ref={dialog}
      class="ready-check"
      role="alertdialog"
      aria-label={matchmaking.found}
      onCancel={(event) => event.preventDefault()}
      // A second Escape, or a phone's Back, closes a dialog whatever it says.
      onClose={open}
    >
      <div class="stack">
        <h2 tabIndex={-1}>{matchmaking.found}</h2>
        <p class="hint">{describeSearch(place)}</p>
        <p class="seconds" role="timer">
          {seconds}
        </p>
        <p class="confirmed" role="status">
          {SEATS.map((seat) => (
            <i key={seat} class={seat < check.confirmed ? "in" : undefined} />
          ))}
          <span>{matchmaking.confirmed(check.confirmed)}</span>
        </p>
        <ErrorMessage fault={fault} />
        {check.youConfirmed ? (
          <p class="note good">{matchmaking.youConfirmed}</p>
        ) : (
          <>
            <button type="button" class="button primary large" disabled={busy} onClick={confirm}>
              {matchmaking.confirm}
            </button>
            <button type="button" class="button" disabled={busy} onClick={decline}>
              {matchmaking.notNow}
            </button>
          </>
        )}
      </div>
    </dialog>
  );
}
