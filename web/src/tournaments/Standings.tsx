import { EntryState, Format, type Placing, Ranking } from "../gen/kozel/v1/tournament_pb";
import { language, pageWords } from "../messages/language";
import { signed } from "../messages/signed";
import { Icon } from "../ui/Icon";
import { describePair, describePlayers } from "./describe";
import type { TournamentModel } from "./model";
import "./Standings.css";

export function Standings({
  model,
  placings = model.tournament.standings,
  onScreen,
}: {
  model: TournamentModel;
  placings?: Placing[];
  /** Sized for a television. */
  onScreen?: boolean;
}) {
  const { tournaments: text } = pageWords();
  const own = model.own?.number;
  const tieBreak = model.settings.format === Format.SWISS ? "buchholz" : "headToHead";
  const columns = model.knockout ? (["wins"] as const) : (["wins", tieBreak, "difference"] as const);
  return (
    <table class={onScreen ? "standings on-television" : "standings"}>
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
          const entry = model.entry(placing.entry);
          const gone = placing.apart ? text.apart : entry?.state !== EntryState.IN && text.gone;
          return (
            <tr key={placing.entry} class={placing.entry === own ? "yours" : undefined}>
              <td>{placing.place || "—"}</td>
              <th scope="row">
                {describePair(entry?.pair)}
                <small>{[describePlayers(entry?.pair), gone].filter(Boolean).join(" · ")}</small>
              </th>
              {columns.map((column) => (
                <td key={column} class={column}>
                  {!placing.apart && (column === "difference" ? signed(placing.difference) : placing[column])}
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
  const { tournaments: text } = pageWords();
  const orders: Record<string, string[]> = text.orders;
  const unplayed: Record<string, string> = model.tournament.ranking === Ranking.FIDE ? text.unplayed : {};
  const format = Format[model.settings.format];
  return (
    <section class="card stack">
      <h2>{text.howOrdered}</h2>
      {[...(orders[format] ?? []), unplayed[format]].filter(Boolean).map((sentence) => (
        <p key={sentence} class="hint">
          {sentence}
        </p>
      ))}
    </section>
  );
}

/** The links that download the standings as a file. */
export function StandingsDownloads({ model }: { model: TournamentModel }) {
  const { tournaments: text } = pageWords();
  const file = (type: string) => `${model.path}/standings.${type}?lang=${language.value}`;
  return (
    <div class="stack tight">
      <a class="button" download href={file("xlsx")}>
        <Icon name="download" /> {text.download}
      </a>
      <a class="link" download href={file("csv")}>
        {text.downloadAsText}
      </a>
    </div>
  );
}
