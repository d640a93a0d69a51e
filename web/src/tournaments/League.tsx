import { useState } from "preact/hooks";
import { DAY_MS, instantOf } from "../device/localTime";
import { type Game, RoundState, type TournamentRound } from "../gen/kozel/v1/tournament_pb";
import { describeDeadline, describePlan, describeWhen, hasPassed } from "../meetings/arranged/describe";
import { TimeForm } from "../meetings/TimeForm";
import { capitalised } from "../meetings/when";
import { pageWords, words } from "../messages/language";
import { inbox } from "../net/inbox";
import { Dialog } from "../ui/Dialog";
import { LongList } from "../ui/LongList";
import { useTicks } from "../ui/ticks";
import { describePair } from "./describe";
import type { TournamentModel } from "./model";
import { ResultDialog } from "./ResultDialog";
import "./games.css";

const TICK_MS = 10_000;
const UNPLAYED_AT_FIRST = 5;
const USUAL_EXTENSION_MS = 3 * DAY_MS;

/** The deadline of the league's round that is being played. */
export function deadlineOf({ round, over }: TournamentModel) {
  return !over && round?.state === RoundState.PLAYING ? round.deadline : undefined;
}

function useIsOverdue(model: TournamentModel): boolean {
  useTicks(TICK_MS);
  const deadline = deadlineOf(model);
  return !!deadline && model.secondsUntil(deadline) === 0;
}

export function Deadline({ model }: { model: TournamentModel }) {
  const isOverdue = useIsOverdue(model);
  return (
    <small>{isOverdue ? pageWords().arranged.roundIsOverdue : describeDeadline(deadlineOf(model))}</small>
  );
}

/** What a list of games says of one that is to be arranged. */
export function describeArranged({ arrangementId, startsAt, started, decision }: Game): string {
  if (!arrangementId || started || decision) return "";
  return startsAt ? capitalised(describeWhen(startsAt)) : pageWords().arranged.noTimeYet;
}

/** Shows the state of the reader's league game, with a link to its page. */
export function OwnArrangement({ game }: { game: Game }) {
  const { arranged: text } = pageWords();
  const plan = inbox.value.arrangedGames.find(({ arrangementId }) => arrangementId === game.arrangementId);
  const action = !plan?.yourTurn ? text.toGame : plan.proposed || plan.moved ? text.answer : text.propose;
  return (
    <>
      <b class="centred">{plan ? describePlan(plan) : describeArranged(game)}</b>
      <a
        class={plan?.yourTurn ? "button primary" : "button"}
        href={`/a/${game.arrangementId}${action === text.propose ? "/propose" : ""}`}
      >
        {action}
      </a>
    </>
  );
}

/** Past a round's deadline, has the organiser decide each unplayed game or extend the round. */
export function Unplayed({ model }: { model: TournamentModel }) {
  const { arranged: text } = pageWords();
  const isOverdue = useIsOverdue(model);
  const [deciding, setDeciding] = useState<{ round: number; table: number; game: Game }>();
  const [extending, setExtending] = useState(false);
  const round = model.tournament.rounds.length;
  const unplayed = (model.round?.games ?? [])
    .map((game, index) => ({ round, table: index + 1, game }))
    .filter(({ game }) => !game.decision && !game.started);
  const nameOn = (game: Game, side: number) => describePair(model.sideIn(round, game, side));
  return (
    <>
      {isOverdue && unplayed.length > 0 && (
        <section class="card stack tight">
          <h2>{text.unplayed}</h2>
          <LongList items={unplayed} first={UNPLAYED_AT_FIRST}>
            {(shown) => (
              <ul class="games">
                {shown.map((one) => (
                  <li key={one.table} class="game">
                    <div>
                      <p>{nameOn(one.game, 0)}</p>
                      <p>{nameOn(one.game, 1)}</p>
                      {one.game.tableId && <small>{text.atTable}</small>}
                    </div>
                    <button type="button" class="link" onClick={() => setDeciding(one)}>
                      {text.decide}
                    </button>
                  </li>
                ))}
              </ul>
            )}
          </LongList>
          <button type="button" class="button" onClick={() => setExtending(true)}>
            {text.extend}
          </button>
        </section>
      )}
      {deciding && <ResultDialog model={model} {...deciding} onClose={() => setDeciding(undefined)} />}
      {extending && <ExtendDialog model={model} onClose={() => setExtending(false)} />}
    </>
  );
}

export function ExtendDialog({ model, onClose }: { model: TournamentModel; onClose(): void }) {
  const { arranged: text } = pageWords();
  // The tournament may move on while the form is open.
  const [round] = useState(model.tournament.rounds.length);
  const { deadline } = model.tournament.rounds[round - 1] as TournamentRound;
  const daysPast = Math.max(0, Math.floor((Date.now() - instantOf(deadline)) / DAY_MS));
  const from = instantOf(deadline) + daysPast * DAY_MS + USUAL_EXTENSION_MS;
  const latest = Date.now() + 29 * DAY_MS;
  return (
    <Dialog title={text.extend} onClose={onClose}>
      <p>{hasPassed(deadline) ? text.roundIsOverdue : describeDeadline(deadline)}</p>
      <TimeForm
        action={text.extend}
        from={Math.min(from, latest)}
        daysAhead={30}
        onSubmit={(time) =>
          model.organise({ case: "extend", value: { round, deadline: time } }, { onDone: onClose })
        }
      />
    </Dialog>
  );
}

/** Says how long a league's round lasts, and how long a table waits. */
export function LeagueTerms({ model: { settings } }: { model: TournamentModel }) {
  const { arranged: text } = pageWords();
  return <p>{text.terms(words().site.durations.days(settings.roundDays), settings.noShowMinutes)}</p>;
}
