import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { EnableCalls } from "../../calls/EnableCalls";
import { clockTime, instantOf } from "../../device/localTime";
import { type Arrangement, ArrangementState, StepKind } from "../../gen/kozel/v1/arrangement_pb";
import { CallKind } from "../../gen/kozel/v1/call_pb";
import { pageWords, words } from "../../messages/language";
import { retryBriefly } from "../../net/retry";
import { ShareLink } from "../../share/ShareLink";
import { ActionList } from "../../ui/ActionList";
import { Dialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { goTo } from "../../ui/navigation";
import { useRequest } from "../../ui/request";
import { describeInvitedTime } from "../chosenTime";
import { arrangements } from "./api";
import { describeDeadline, describeWhen, hasPassed } from "./describe";
import { WhenForm } from "./WhenForm";

interface Props {
  game: Arrangement;
  /** The reader's side. */
  side: number;
  /** The server's time, when it answered. */
  now: number;
  /** The reader has come to make the first proposal. */
  toPropose: boolean;
  onChange(): void;
  /** Goes between the next step and the other things that can be done. */
  children: ComponentChildren;
}

/** How an arrangement stands for one of its four, and what they can do. */
export function Arranging({ game, side, now, toPropose, onChange, children }: Props) {
  const { arranged: text, meetings } = pageWords();
  const { busy, fault, run } = useRequest();
  const [proposing, setProposing] = useState(toPropose && !game.startsAt && !game.proposal);
  const { id: arrangementId, state, proposal, startsAt, league } = game;
  const seen = { arrangementId, stepsSeen: game.steps.length };
  const isAtTable = state === ArrangementState.AT_TABLE;
  const isOverdue = !!league && hasPassed(league.deadline, now);
  const isTheirs = !!proposal && proposal.side !== side;
  const mayPropose = !isOverdue;
  const mustPropose = mayPropose && !startsAt && !proposal;

  /** If the request opens the table, the reader is taken to it. */
  const send = async (request: () => Promise<{ arrangement?: Arrangement }>) => {
    const { arrangement } = await retryBriefly(request).finally(onChange);
    setProposing(false);
    if (arrangement?.tableId && !isAtTable) goTo(`/t/${arrangement.tableId}`);
  };
  const answer = (accept: boolean) => send(() => arrangements.answerProposal({ ...seen, accept }));
  const callOff = () => send(() => arrangements.callOffArrangement(seen));
  const proposeLabel = startsAt ? meetings.move : proposal ? text.proposeAnother : text.propose;
  const from = instantOf(startsAt ?? proposal?.startsAt);
  return (
    <>
      <ArrangementStatus game={game} isOverdue={isOverdue} now={now} />
      {isAtTable && (
        <a class="button primary large" href={`/t/${game.tableId}`}>
          {words().plans.sitDown}
        </a>
      )}
      {proposal && !isOverdue && (
        <p class="note" role="status">
          {(isTheirs ? text.theyPropose : text.youProposed)(describeWhen(proposal.startsAt))}
          {startsAt && <small>{text.oldTimeStands}</small>}
        </p>
      )}
      <ErrorMessage fault={fault} />
      {isTheirs && !isOverdue && (
        <button
          type="button"
          class={isAtTable ? "button" : "button primary large"}
          disabled={busy}
          onClick={() => run(() => answer(true))}
        >
          {text.accept}
        </button>
      )}
      {mayPropose && (mustPropose || isTheirs) && (
        <button
          type="button"
          class={mustPropose ? "button primary large" : "button"}
          onClick={() => setProposing(true)}
        >
          {isTheirs ? text.proposeAnother : proposeLabel}
        </button>
      )}
      {children}
      {proposal && !isTheirs && !startsAt && !isOverdue && (
        <section class="card stack">
          <h2>{text.tellThem}</h2>
          <ShareLink
            label={text.link}
            url={`${location.origin}/a/${arrangementId}`}
            text={text.invitation(proposal.startsAt ? describeInvitedTime(from) : text.now)}
          />
          <EnableCalls kind={CallKind.BOOKED_TIME} />
        </section>
      )}
      <ActionList
        actions={[
          mayPropose && !mustPropose && !isTheirs && { label: proposeLabel, act: () => setProposing(true) },
          proposal &&
            !isOverdue &&
            (league || startsAt) && {
              label: isTheirs ? text.doesNotSuit : text.takeBack,
              act: () => answer(false),
            },
          league
            ? startsAt && { label: text.cannotCome, warning: text.cannotComeWarning, act: callOff }
            : {
                label: startsAt ? meetings.cancel : side ? text.decline : text.withdraw,
                warning: meetings.cancelWarning,
                act: callOff,
              },
        ]}
      />
      {proposing && mayPropose && (
        <Dialog title={meetings.when} onClose={() => setProposing(false)}>
          {proposal && isTheirs && <p class="note">{text.theyPropose(describeWhen(proposal.startsAt))}</p>}
          <WhenForm
            action={text.propose}
            from={from || undefined}
            until={league && instantOf(league.deadline)}
            onSubmit={(time) => send(() => arrangements.proposeTime({ ...seen, startsAt: time }))}
          >
            {league && <p class="hint">{describeDeadline(league.deadline)}</p>}
          </WhenForm>
        </Dialog>
      )}
    </>
  );
}

function ArrangementStatus({ game, isOverdue, now }: { game: Arrangement; isOverdue: boolean; now: number }) {
  const { arranged: text } = pageWords();
  const { state, steps, proposal, waitsUntil } = game;
  const note = (sentence: string, look = "note") => (
    <p class={look} role="status">
      {sentence}
    </p>
  );
  if (state === ArrangementState.AT_TABLE) {
    const until = !hasPassed(waitsUntil, now) && clockTime(instantOf(waitsUntil));
    return note(until ? text.tableWaitsUntil(until) : words().plans.tableWaits, "note good");
  }
  if (state === ArrangementState.AGREED) return !proposal && note(text.agreed(game.waitMinutes), "note good");
  if (isOverdue) return note(text.organiserDecides);
  if (proposal) return null;
  const after: Record<string, string> = text.after;
  return note(after[StepKind[steps[steps.length - 1]?.kind ?? StepKind.UNSPECIFIED]] ?? text.proposeFirst);
}
