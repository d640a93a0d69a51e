import { EntryState, Format, type Placing } from "../gen/kozel/v1/tournament_pb";
import { language, pageWords } from "../messages/language";
import { Icon } from "../site/Icon";
import { signed } from "../site/signed";
import type { Evening } from "./event";
import { tellPair, tellPlayers } from "./telling";

export function Standings({
  evening,
  placings = evening.tournament.standings,
}: {
  evening: Evening;
  placings?: Placing[];
}) {
  const { tournaments: text } = pageWords();
  const own = evening.own?.number;
  const tieBreak = evening.settings.format === Format.SWISS ? "buchholz" : "headToHead";
  const columns = evening.knockout ? (["wins"] as const) : (["wins", tieBreak, "difference"] as const);
  return (
    <table class="standings">
      <thead>
        <tr>
          <th>{text.place}</th>
          <th>{text.pair}</th>
          {columns.map((column) => (
            <th key={column}>{text[column]}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {placings.map((placing) => {
          const entry = evening.entry(placing.entry);
          const gone = entry?.state !== EntryState.IN && text.gone;
          return (
            <tr key={placing.entry} class={placing.entry === own ? "yours" : undefined}>
              <td>{placing.place}</td>
              <th scope="row">
                {tellPair(entry?.pair)}
                <small>{[tellPlayers(entry?.pair), gone].filter(Boolean).join(" · ")}</small>
              </th>
              {columns.map((column) => (
                <td key={column} class={column}>
                  {column === "difference" ? signed(placing.difference) : placing[column]}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function StandingsOrder({ evening }: { evening: Evening }) {
  const { tournaments: text } = pageWords();
  const orders: Record<string, string[]> = text.orders;
  return (
    <section class="card stack">
      <h2>{text.howOrdered}</h2>
      {orders[Format[evening.settings.format]]?.map((sentence) => (
        <p key={sentence} class="hint">
          {sentence}
        </p>
      ))}
      <a class="button" download href={`${evening.path}/standings.csv?lang=${language.value}`}>
        <Icon name="download" /> {text.download}
      </a>
    </section>
  );
}
