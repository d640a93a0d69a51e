import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { feel } from "../device/feedback";
import type { ReadyCheck as Check, QueuePlace } from "../gen/kozel/v1/queue_pb";
import { words } from "../messages/language";
import { fetchInbox, inbox } from "../net/inbox";
import { inWords, Trouble } from "../ui/ErrorMessage";
import { Notice, type Reply } from "../ui/Notice";
import { useRequest } from "../ui/request";
import { useTicks } from "../ui/ticks";
import { summons } from "../ui/title";
import { tellWait } from "./describe";
import { confirmMatch, leaveQueue } from "./search";

const TICK_MS = 250;
const SEATS = [0, 1, 2, 3];

/** Four are found. `quiet` keeps it out of the way of a match in play. */
export function ReadyCheck({ quiet = false }: { quiet?: boolean }) {
  const place = inbox.value.queue;
  const check = place?.readyCheck;
  return check ? <Asking key={`${check.id}${quiet}`} place={place} check={check} quiet={quiet} /> : null;
}

function Asking({ place, check, quiet }: { place: QueuePlace; check: Check; quiet: boolean }) {
  const { finding } = words();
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
  useEffect(() => feel("turn"), []);
  useLayoutEffect(() => {
    summons.value = check.youConfirmed ? undefined : `● ${finding.found}`;
    return () => {
      summons.value = undefined;
    };
  }, [check.youConfirmed, finding]);
  useEffect(() => {
    if (seconds === 0) fetchInbox();
  }, [seconds === 0]);

  if (quiet) {
    const replies: Reply[] = [
      [finding.notNow, decline],
      [finding.confirm, confirm, "primary"],
    ];
    return (
      <Notice replies={check.youConfirmed ? [] : replies} busy={busy}>
        {finding.found} <span aria-hidden="true">{seconds}</span> {fault && inWords(fault)}
      </Notice>
    );
  }
  return (
    <dialog
      ref={dialog}
      class="ready-check"
      role="alertdialog"
      aria-label={finding.found}
      onCancel={(event) => event.preventDefault()}
      // A second Escape, or a phone's Back, closes a dialog whatever it says.
      onClose={open}
    >
      <div class="stack">
        <h2 tabIndex={-1}>{finding.found}</h2>
        <p class="hint">{tellWait(place)}</p>
        <p class="seconds" role="timer">
          {seconds}
        </p>
        <p class="confirmed" role="status">
          {SEATS.map((seat) => (
            <i key={seat} class={seat < check.confirmed ? "in" : undefined} />
          ))}
          <span>{finding.confirmed(check.confirmed)}</span>
        </p>
        <Trouble fault={fault} />
        {check.youConfirmed ? (
          <p class="note good">{finding.youConfirmed}</p>
        ) : (
          <>
            <button type="button" class="button primary large" disabled={busy} onClick={confirm}>
              {finding.confirm}
            </button>
            <button type="button" class="button" disabled={busy} onClick={decline}>
              {finding.notNow}
            </button>
          </>
        )}
      </div>
    </dialog>
  );
}
