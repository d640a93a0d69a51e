import type { ComponentChildren } from "preact";
import { useScreenAwake } from "../device/feedback";
import { QrCode } from "../ui/QrCode";
import { useTicks } from "../ui/ticks";
import { useTitle } from "../ui/title";
import { tellPair } from "./describe";
import { type Evening, isLive } from "./model";
import { isMeeting } from "./progress";
import { Meeting } from "./Rounds";
import { Standings } from "./Standings";
import { Status } from "./Status";

const LEAF_MS = 10_000;
const GAMES = 12;
const PLACINGS = 12;
const ENTRIES = 48;

/** For a television on the wall. What does not fit is shown in turn, since nobody will scroll it. */
export function Screen({ evening, children }: { evening: Evening; children: ComponentChildren }) {
  const { settings, tournament, round, path } = evening;
  const turns = useTicks(LEAF_MS);
  useTitle(settings.name);
  useScreenAwake(!evening.over);
  const leaf = <T,>(all: T[], size: number) => {
    const first = (turns % Math.max(1, Math.ceil(all.length / size))) * size;
    return all.slice(first, first + size);
  };
  // While a knockout lasts, its standings say nothing that its games do not.
  const bare = evening.knockout && !evening.over;
  const games = [...(round?.games.entries() ?? [])];
  const meetingsFirst = games.sort(([, a], [, b]) => Number(isMeeting(b)) - Number(isMeeting(a)));
  return (
    <main class={bare ? "screen bare" : "screen"}>
      <header>
        <div>
          <h1>
            <a href={path}>{settings.name}</a>
          </h1>
          <Status evening={evening} />
          {children}
        </div>
        {round && <QrCode url={location.origin + path} />}
      </header>
      {round ? (
        <>
          <ol class="games">
            {leaf(meetingsFirst, GAMES).map(([index, game]) => (
              <Meeting
                key={index}
                evening={evening}
                round={tournament.rounds.length}
                game={game}
                table={index + 1}
              />
            ))}
          </ol>
          {!bare && <Standings evening={evening} placings={leaf(tournament.standings, PLACINGS)} />}
        </>
      ) : (
        <>
          <ul class="entrants">
            {leaf(tournament.entries.filter(isLive), ENTRIES).map(({ number, pair }) => (
              <li key={number}>{tellPair(pair)}</li>
            ))}
          </ul>
          <QrCode url={location.origin + path} />
        </>
      )}
    </main>
  );
}
