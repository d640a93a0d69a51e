import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { RoundState, TournamentState } from "../gen/kozel/v1/tournament_pb";
import { durationOf, formatClock } from "../messages/duration";
import { pageWords, words } from "../messages/language";
import { useTicks } from "../ui/ticks";
import { describeRound, describeStart } from "./describe";
import { Deadline, deadlineOf } from "./League";
import type { TournamentModel } from "./model";
import { tablesOf } from "./winnersStay/line";
import "./Status.css";

const TICK_MS = 500;
const CLOCK_UP_TO_SECONDS = 2 * 86_400;

/** Shows the tournament's round or state, and any countdown. */
export function Status({ model }: { model: TournamentModel }) {
  const { tournaments: text } = pageWords();
  const { tournament, round, settings } = model;
  const states: Record<string, string> = text.states;
  const number = tournament.rounds.length;
  const { line } = tournament;
  const ofRounds = model.knockout
    ? describeRound(model, number)
    : text.roundOf(number, tournament.roundsPlanned);
  const stage = line ? (line.closed ? pageWords().winnersStay.lastGames : text.states.RUNNING) : ofRounds;
  const running = !model.over && !tournament.paused;
  const countdown = (label: string, time?: Timestamp, atZero?: string) =>
    time && <Countdown {...{ model, label, time, atZero }} />;
  return (
    <div class="status">
      <div>
        <b role="status">
          {round && !model.over ? stage : states[TournamentState[tournament.state]]}{" "}
          {tournament.paused && <mark>{text.paused}</mark>}
        </b>
        {!round && !model.over && <small>{describeStart(settings) || text.startsManually}</small>}
        {deadlineOf(model) && <Deadline model={model} />}
      </div>
      {running && !round && countdown(text.startsIn, tournament.startsAt)}
      {running && round?.state === RoundState.PAIRED && countdown(text.startsIn, round.startsAt)}
      {!model.over && line && <LineCountdown model={model} />}
      {!model.over &&
        !line &&
        round?.state === RoundState.PLAYING &&
        countdown(text.timeLeft, round.endsAt, text.timeIsUp)}
    </div>
  );
}

/** In winners-stay: the break before the reader's own game, or else the time for which the line is open. */
function LineCountdown({ model }: { model: TournamentModel }) {
  const { winnersStay: text } = pageWords();
  const { tournament, settings } = model;
  const { line, paused } = tournament;
  const own = tablesOf(tournament).find(({ game }) => game && !game.tableId && model.isOwn(game));
  const startsAt = own && !paused && line?.tables[own.number - 1]?.startsAt;
  if (startsAt) return <Countdown model={model} label={text.gameStarts} time={startsAt} />;
  if (!line?.closesAt || line.closed || !settings.lineMinutes) return null;
  return <Countdown model={model} label={text.closesIn} time={line.closesAt} />;
}

interface Props {
  model: TournamentModel;
  label: string;
  time: Timestamp;
  atZero?: string;
}

function Countdown({ model, label, time, atZero }: Props) {
  useTicks(TICK_MS);
  const seconds = model.secondsUntil(time);
  if (seconds === 0 && atZero) return <mark>{atZero}</mark>;
  const span = seconds > CLOCK_UP_TO_SECONDS && durationOf(seconds);
  return (
    <span class="until screen-only" role="timer">
      <small>{label}</small>{" "}
      <b class="countdown">{span ? words().site.durations[span.unit](span.count) : formatClock(seconds)}</b>
    </span>
  );
}
