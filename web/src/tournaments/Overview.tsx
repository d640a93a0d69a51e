import { pageWords } from "../messages/language";
import { describePair } from "./describe";
import { EntryFaces } from "./EntryFaces";
import { hasChampion } from "./games";
import type { TournamentModel } from "./model";
import { Status } from "./Status";
import { Winners } from "./Winners";
import { hasValidResult, waitingIn } from "./winnersStay/line";
import "./Overview.css";

const FACES = 4;

/** The slate at the top of a tournament's page: who has entered, then the round's progress, then who won. */
export function Overview({ model }: { model: TournamentModel }) {
  const { tournaments: text } = pageWords();
  const { tournament, own } = model;
  if (hasChampion(tournament)) {
    const place = tournament.standings.find(({ entry }) => entry === own?.number)?.place;
    return (
      <section class="slate overview with-podium">
        <p role="status">
          {text.states.FINISHED}
          {!!place && <b> · {text.yourPlace(place)}</b>}
        </p>
        <Winners model={model} />
      </section>
    );
  }
  return (
    <section class="slate overview">
      <Status model={model} />
      {!model.over && (model.started ? <RoundProgress model={model} /> : <Entrants model={model} />)}
    </section>
  );
}

function Entrants({ model: { playing, settings } }: { model: TournamentModel }) {
  const { tournaments: text } = pageWords();
  return (
    <>
      <Meter done={playing.length} of={settings.maxPairs} />
      <div class="overview-line">
        <span>{text.entered(playing.length, settings.maxPairs)}</span>
        {playing.slice(-FACES).map(({ number, pair }) => (
          <EntryFaces key={number} pair={pair} />
        ))}
      </div>
    </>
  );
}

function RoundProgress({ model }: { model: TournamentModel }) {
  const { tournaments: text } = pageWords();
  const [done, games] = model.resultsIn;
  const [leader, ...level] = model.tournament.standings.filter(({ place, wins }) => place === 1 && wins > 0);
  const pair = !model.knockout && level.length === 0 && leader && model.entry(leader.entry)?.pair;
  return (
    <>
      {model.winnersStay ? (
        <LineProgress model={model} />
      ) : (
        <>
          <Meter done={done} of={games} />
          <small>{text.resultsIn(done, games)}</small>
        </>
      )}
      {pair && (
        <div class={model.own || model.isOrganiser ? "overview-leader if-room" : "overview-leader"}>
          <EntryFaces pair={pair} />
          <p>
            <small>{text.inTheLead}</small>
            <b>{describePair(pair)}</b>
          </p>
        </div>
      )}
    </>
  );
}

function LineProgress({ model: { tournament, round } }: { model: TournamentModel }) {
  const { winnersStay: text } = pageWords();
  const waiting = waitingIn(tournament).length;
  const parts = [
    text.gamesPlayed(round?.games.filter(hasValidResult).length ?? 0),
    waiting && text.inLine(waiting),
  ];
  return <small>{parts.filter(Boolean).join(" · ")}</small>;
}

function Meter({ done, of }: { done: number; of: number }) {
  return (
    <div class="overview-meter">
      <i style={{ width: `${Math.min(100, (100 * done) / (of || 1))}%` }} />
    </div>
  );
}
