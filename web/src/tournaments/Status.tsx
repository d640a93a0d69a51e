import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { RoundState, TournamentState } from "../gen/kozel/v1/tournament_pb";
import { spanOf } from "../messages/duration";
import { pageWords, words } from "../messages/language";
import { onDial } from "../table/time";
import { useTicks } from "../ui/ticks";
import { tellPair, tellRound, tellStart } from "./describe";
import type { Evening } from "./model";

const TICK_MS = 500;
const DIAL_UP_TO_SECONDS = 2 * 86_400;

/** How far the evening has got, and what it waits for. */
export function Status({ evening }: { evening: Evening }) {
  const { tournaments: text } = pageWords();
  const { tournament, round, settings } = evening;
  const states: Record<string, string> = text.states;
  const number = tournament.rounds.length;
  const first = tournament.standings.filter(({ place }) => place === 1);
  const winners = first.map(({ entry }) => tellPair(evening.entry(entry)?.pair)).join("; ");
  const stage = evening.knockout
    ? tellRound(evening, number)
    : text.roundOf(number, tournament.roundsPlanned);
  const running = !evening.over && !tournament.paused;
  const countdown = (label: string, time?: Timestamp, atZero?: string) =>
    time && <Countdown {...{ evening, label, time, atZero }} />;
  return (
    <div class="status">
      <b role="status">
        {round && !evening.over ? stage : states[TournamentState[tournament.state]]}
        {tournament.paused && <mark>{text.paused}</mark>}
      </b>
      {tournament.state === TournamentState.FINISHED && winners && <span>{text.winners(winners)}</span>}
      {!round && !evening.over && <span>{tellStart(settings) || text.startsAtWord}</span>}
      {running && !round && countdown(text.startsIn, tournament.startsAt)}
      {running && round?.state === RoundState.PAIRED && countdown(text.startsIn, round.startsAt)}
      {!evening.over &&
        round?.state === RoundState.PLAYING &&
        countdown(text.timeLeft, round.endsAt, text.timeIsUp)}
    </div>
  );
}

interface Props {
  evening: Evening;
  label: string;
  time: Timestamp;
  atZero?: string;
}

function Countdown({ evening, label, time, atZero }: Props) {
  useTicks(TICK_MS);
  const seconds = evening.secondsUntil(time);
  if (seconds === 0 && atZero) return <mark>{atZero}</mark>;
  const span = seconds > DIAL_UP_TO_SECONDS && spanOf(seconds);
  return (
    <span class="until" role="timer">
      {label} <b class="countdown">{span ? words().site.spans[span.unit](span.count) : onDial(seconds)}</b>
    </span>
  );
}
