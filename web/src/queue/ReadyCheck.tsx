import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { playCues } from "../device/feedback";
import { useScreenAwake } from "../device/wakeLock";
import type { ReadyCheck as Check } from "../gen/kozel/v1/queue_pb";
import { describeFault } from "../messages/faults";
import { words } from "../messages/language";
import { inbox, inboxStale, readyCheck, refreshInbox } from "../net/inbox";
import { me } from "../net/session";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Notice, type NoticeAction } from "../ui/Notice";
import { useRequest } from "../ui/request";
import { alertTitle } from "../ui/title";
import { describeCheck } from "./describe";
import { ReadyRow } from "./QueueTable";
import { confirmMatch, declineMatch, unanswered } from "./search";
import { Timer } from "./Timer";
import "./ReadyCheck.css";

/** Asks the player to confirm a match that has been found. With `quiet` it is a banner, not a dialog. */
export function ReadyCheck({ quiet = false }: { quiet?: boolean }) {
  const check = unanswered.value;
  // The match would not start with a phone that has locked itself.
  useScreenAwake(!!readyCheck.value);
  return check ? <Prompt key={`${check.id}${quiet}`} check={check} quiet={quiet} /> : null;
}

function Prompt({ check, quiet }: { check: Check; quiet: boolean }) {
  const { matchmaking, pool } = words();
  const { busy, fault, run } = useRequest();
  const dialog = useRef<HTMLDialogElement>(null);
  const confirm = () => run(() => confirmMatch(check.id));
  const decline = () => run(() => declineMatch(check.id));
  const title = check.fromTableId === check.id ? pool.tableIsFull : matchmaking.found;
  const isMove = check.fromTableId && check.fromTableId !== check.id;

  const open = () => {
    dialog.current?.showModal();
    // Not on a button: a key meant for the page underneath must not answer for the player.
    dialog.current?.querySelector("h2")?.focus();
  };
  useLayoutEffect(open, []);
  useEffect(() => playCues("turn"), []);
  useLayoutEffect(() => {
    alertTitle.value = `● ${title}`;
    return () => {
      alertTitle.value = undefined;
    };
  }, [title]);

  if (quiet) {
    const actions: NoticeAction[] = [
      [declineLabel(check), decline],
      [matchmaking.confirm, confirm, "primary"],
    ];
    return (
      <Notice actions={actions} busy={busy}>
        {title} <TimeLeft check={check} /> {fault && describeFault(fault)}
      </Notice>
    );
  }
  return (
    <dialog
      ref={dialog}
      class="ready-check"
      role="alertdialog"
      aria-label={title}
      onCancel={(event) => event.preventDefault()}
      // A second Escape, or a phone's Back, closes a dialog whatever it says.
      onClose={open}
    >
      <div class="stack">
        <h2 tabIndex={-1}>{title}</h2>
        <Progress check={check} />
        {isMove && <p>{pool.youWouldMove}</p>}
        {check.willCall && <p>{pool.willCall}</p>}
        {inbox.value.tables.some(({ practice }) => practice) && <p class="hint">{pool.practiceEnds}</p>}
        <ErrorMessage fault={fault} />
        <div class="stack ready-answers">
          <button type="button" class="button primary large" disabled={busy} onClick={confirm}>
            {matchmaking.confirm}
          </button>
          <button type="button" class="button" disabled={busy} onClick={decline}>
            {declineLabel(check)}
          </button>
        </div>
      </div>
    </dialog>
  );
}

/** The wait for the others after confirming. It may last minutes, so it blocks nothing. */
export function Confirmed({ check }: { check: Check }) {
  const { pool, site } = words();
  const { busy, fault, run } = useRequest();
  return (
    <section class="stack centred">
      <h2>{check.beingCalled ? pool.awaitingCalled : pool.awaitingOthers}</h2>
      <Progress check={check} />
      {inboxStale.value ? <p class="note">{site.retrying}</p> : <p class="note good">{pool.youAreIn}</p>}
      <ErrorMessage fault={fault} />
      <button type="button" class="button" disabled={busy} onClick={() => run(() => declineMatch(check.id))}>
        {check.fromTableId === check.id ? declineLabel(check) : pool.giveUp}
      </button>
    </section>
  );
}

/** The wait after confirming, as a banner. */
export function ConfirmedNotice({ check }: { check: Check }) {
  const { matchmaking, pool } = words();
  return (
    <Notice temporary>
      <b>{check.beingCalled ? pool.awaitingCalled : pool.awaitingOthers}</b> <TimeLeft check={check} />
      <small>{matchmaking.confirmed(check.confirmed, check.seats || 4)}</small>
    </Notice>
  );
}

function Progress({ check }: { check: Check }) {
  const seats = check.seats || 4;
  const known = unanswered.value ? [] : [me.value ?? undefined];
  return (
    <>
      <p class="hint">{describeCheck(check)}</p>
      <ReadyRow seats={seats} filled={check.confirmed} known={known} called={check.beingCalled}>
        <TimeLeft check={check} />
      </ReadyRow>
      <p role="status">{words().matchmaking.confirmed(check.confirmed, seats)}</p>
    </>
  );
}

function TimeLeft({ check }: { check: Check }) {
  return <Timer at={inbox.value.at + check.msLeft} onZero={refreshInbox} />;
}

/** At one's own table, declining gives up the seat. */
function declineLabel({ id, fromTableId }: Check): string {
  const { matchmaking, site } = words();
  return fromTableId === id ? site.standUp : matchmaking.notNow;
}
