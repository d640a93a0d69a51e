import { Format, type Game, type Placing } from "../gen/kozel/v1/tournament_pb";
import { LongList } from "../ui/LongList";
import { describePair, describePoints } from "./describe";
import { entriesOf, hasTwoPairs, isCounted, sideOf } from "./games";
import type { TournamentModel } from "./model";
import { hasSoloRounds } from "./solo";
import "./Standings.css";

/** Past this, a column for each pair is wider than a sheet of paper, and there is one for each round. */
const SQUARE_UP_TO = 16;
const ROWS_AT_FIRST = 32;

export function CrossTable({ model }: { model: TournamentModel }) {
  const { tournaments: text, solo } = model.words;
  const byPoints = hasSoloRounds(model.settings);
  const { standings, rounds } = model.tournament;
  const square = model.settings.format === Format.ROUND_ROBIN && standings.length <= SQUARE_UP_TO;
  const rowOf = new Map(standings.map(({ entry }, index) => [entry, index + 1]));
  const gamesByRound = rounds.map(
    ({ games }) => new Map(games.flatMap((game) => entriesOf(game).map((entry) => [entry, game]))),
  );
  const own = model.own?.number;
  const hasApart = standings.some(({ apart }) => apart);

  const cells = (entry: number) => {
    const games = gamesByRound.map((byEntry) => byEntry.get(entry));
    const against = (other: number) => games.find((game) => game?.entries.includes(other));
    return square ? standings.map(({ entry: other }) => other !== entry && against(other)) : games;
  };
  const cell = (entry: number, game: Game) => {
    if (byPoints && (!hasTwoPairs(game) || game.excused.includes(entry))) return <small>{solo.rest}</small>;
    const side = sideOf(game, 0).includes(entry) ? 0 : 1;
    const other = model.solo ? sideOf(game, side).find((one) => one !== entry) : game.entries[1 - side];
    const sign = !game.decision ? "" : game.winner === game.entries[side] ? "+" : "−";
    const score = side === 0 ? game.score : [...game.score].reverse();
    const mark = `${sign}${(!square && rowOf.get(other ?? 0)) || ""}`;
    return (
      <>
        {sign && hasApart && !isCounted(model.tournament, game) ? (
          <span class="hint">({mark})</span>
        ) : (
          <b class={sign === "+" ? "won" : undefined}>{mark}</b>
        )}
        <small>{score.join(":")}</small>
      </>
    );
  };

  const table = (placings: Placing[]) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so the keyboard must reach it
    <section class="scrolls-sideways" tabIndex={0} aria-label={text.views.grid}>
      <table class="standings cross-table">
        <thead>
          <tr>
            <th>{text.place}</th>
            <th>{text.pair}</th>
            {(square ? standings : rounds).map((_, index) => (
              <th key={index}>{square ? index + 1 : text.round(index + 1)}</th>
            ))}
            <th>{byPoints ? solo.points : text.wins}</th>
          </tr>
        </thead>
        <tbody>
          {placings.map(({ entry, wins, points, apart }) => (
            <tr key={entry} class={entry === own ? "yours" : undefined}>
              <td>{rowOf.get(entry)}</td>
              <th scope="row">{describePair(model.entry(entry)?.pair)}</th>
              {cells(entry).map((game, index) => (
                <td key={index} class={game === false ? "itself" : undefined}>
                  {game && cell(entry, game)}
                </td>
              ))}
              <td class="wins">{apart ? "—" : byPoints ? describePoints(points) : wins}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );

  return (
    <>
      <LongList items={standings} first={ROWS_AT_FIRST} keep={({ entry }) => entry === own}>
        {table}
      </LongList>
      <p class="hint">
        {square ? text.squareKey : text.crossKey} {hasApart && text.apartKey}
      </p>
    </>
  );
}
