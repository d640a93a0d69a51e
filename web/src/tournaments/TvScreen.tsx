import type { ComponentChildren } from "preact";
import { useScreenAwake } from "../device/wakeLock";
import { QrCode } from "../ui/QrCode";
import { useTicks } from "../ui/ticks";
import { useTitle } from "../ui/title";
import { describePair } from "./describe";
import { GameRow } from "./GameRow";
import { isLive, type TournamentModel } from "./model";
import { hasTwoPairs } from "./progress";
import { Standings } from "./Standings";
import { Status } from "./Status";
import "./TvScreen.css";
import "./games.css";

const PAGE_MS = 10_000;
const GAMES = 12;
const PLACINGS = 12;
const ENTRIES = 48;

/** The tournament on a television. What does not fit is shown page by page, since nobody will scroll it. */
export function TvScreen({ model, children }: { model: TournamentModel; children: ComponentChildren }) {
  const { settings, tournament, round, path } = model;
  const turns = useTicks(PAGE_MS);
  useTitle(settings.name);
  useScreenAwake(!model.over);
  const currentPage = <T,>(all: T[], size: number) => {
    const first = (turns % Math.max(1, Math.ceil(all.length / size))) * size;
    return all.slice(first, first + size);
  };
  // While a knockout lasts, its standings say nothing that its games do not.
  const gamesOnly = model.knockout && !model.over;
  const games = [...(round?.games.entries() ?? [])];
  const byesLast = games.sort(([, a], [, b]) => Number(hasTwoPairs(b)) - Number(hasTwoPairs(a)));
  return (
    <main class="screen">
      <header>
        <div>
          <h1>
            <a href={path}>{settings.name}</a>
          </h1>
          <Status model={model} />
          {children}
        </div>
        {round && <QrCode url={location.origin + path} />}
      </header>
      {round ? (
        <>
          <ol class={gamesOnly ? "games on-screen full-width" : "games on-screen"}>
            {currentPage(byesLast, GAMES).map(([index, game]) => (
              <GameRow
                key={index}
                model={model}
                round={tournament.rounds.length}
                game={game}
                table={index + 1}
              />
            ))}
          </ol>
          {!gamesOnly && (
            <Standings onScreen model={model} placings={currentPage(tournament.standings, PLACINGS)} />
          )}
        </>
      ) : (
        <>
          <ul class="entrants">
            {currentPage(tournament.entries.filter(isLive), ENTRIES).map(({ number, pair }) => (
              <li key={number}>{describePair(pair)}</li>
            ))}
          </ul>
          <QrCode url={location.origin + path} />
        </>
      )}
    </main>
  );
}
