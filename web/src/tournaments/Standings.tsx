import { EntryState, Format, type Placing, Ranking } from "../gen/kozel/v1/tournament_pb";
import { signed } from "../messages/signed";
import { LongList } from "../ui/LongList";
import { Rank } from "../ui/Rank";
import { describeInFull, describePair, describePlayers, describePoints } from "./describe";
import { EntryFaces } from "./EntryFaces";
import { hasChampion } from "./games";
import type { TournamentModel } from "./model";
import { hasSoloRounds } from "./solo";
import "./Standings.css";

const ROWS_AT_FIRST = 32;
const LEADING = 12;

export function Standings({ model }: { model: TournamentModel }) {
  return (
    <LongList
      items={model.tournament.standings}
      first={ROWS_AT_FIRST}
      search={[model.words.tournaments.findPair, ({ entry }) => describeInFull(model.entry(entry)?.pair)]}
      keep={({ entry }) => entry === model.own?.number}
    >
      {(placings) => <Placings model={model} placings={placings} />}
    </LongList>
  );
}

/** The top of the standings, and the reader's own row. */
export function TopStandings({ model }: { model: TournamentModel }) {
  const { standings } = model.tournament;
  const placings = standings.filter(({ entry }, index) => index < LEADING || entry === model.own?.number);
  return <Placings model={model} placings={placings} />;
}

function Placings({ model, placings }: { model: TournamentModel; placings: Placing[] }) {
  const { tournaments: text, solo, winnersStay } = model.words;
  const own = model.own?.number;
  const medals = hasChampion(model.tournament);
  const ofRounds = model.settings.format === Format.SWISS ? "buchholz" : "headToHead";
  const tieBreak = model.winnersStay ? "longestRun" : ofRounds;
  const ofPairs = model.knockout ? (["wins"] as const) : (["wins", tieBreak, "difference"] as const);
  const columns = hasSoloRounds(model.settings) ? (["points", "record", "difference"] as const) : ofPairs;
  const headings = { ...text, points: solo.points, record: solo.record, longestRun: winnersStay.longestRun };
  return (
    <table class="standings">
      <thead>
        <tr>
          <th>{text.place}</th>
          <th>{text.pair}</th>
          {columns.map((column) => (
            <th key={column}>
              <span>{headings[column]}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {placings.map((placing) => {
          const entry = model.entry(placing.entry);
          const gone = placing.apart ? text.apart : entry?.state !== EntryState.IN && text.gone;
          const rests = placing.rests > 0 && solo.rests(placing.rests);
          const cells = {
            ...placing,
            points: describePoints(placing.points),
            record: `${placing.wins}–${placing.losses}`,
            difference: signed(placing.difference),
          };
          return (
            <tr key={placing.entry} class={placing.entry === own ? "yours" : undefined}>
              <td>
                <Rank place={placing.place} medal={medals} />
              </td>
              <th scope="row">
                <div>
                  <EntryFaces pair={entry?.pair} />
                  <p>
                    {describePair(entry?.pair)}
                    <small>{[describePlayers(entry?.pair), rests, gone].filter(Boolean).join(" · ")}</small>
                  </p>
                </div>
              </th>
              {columns.map((column) => (
                <td key={column} class={column}>
                  {!placing.apart && cells[column]}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function StandingsOrder({ model }: { model: TournamentModel }) {
  const { tournaments: text } = model.words;
  const orders: Record<string, string[]> = { ...text.orders, WINNERS_STAY: model.words.winnersStay.order };
  const unplayed: Record<string, string> = model.tournament.ranking === Ranking.FIDE ? text.unplayed : {};
  const format = Format[model.settings.format];
  return (
    <section class="stack tight">
      <h2>{text.howOrdered}</h2>
      {[...(orders[format] ?? []), unplayed[format]].filter(Boolean).map((sentence) => (
        <p key={sentence} class="hint">
          {sentence}
        </p>
      ))}
    </section>
  );
}
