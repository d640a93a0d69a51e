import { useState } from "preact/hooks";
import { type Game, RoundState } from "../gen/kozel/v1/tournament_pb";
import { pageWords, words } from "../messages/language";
import { Icon } from "../ui/Icon";
import { tellDecision, tellPair, tellRound } from "./describe";
import type { Evening } from "./model";
import { isMeeting } from "./progress";
import { ResultDialog } from "./ResultDialog";

/** One round's tables: the latest round's, unless the reader has turned back. */
export function Rounds({ evening }: { evening: Evening }) {
  const { tournaments: text, organising } = pageWords();
  const { rounds } = evening.tournament;
  const [earlier, setEarlier] = useState<number>();
  // By its pairs, since the round may end, or be paired again, while a result is being typed.
  const [typing, setTyping] = useState<{ round: number; table: number; game: Game }>();
  const number = Math.min(earlier ?? rounds.length, rounds.length);
  const round = rounds[number - 1];
  if (!round) return null;
  const turn = (to: number, label: string, icon: "back" | "forward") => (
    <button
      type="button"
      class="button square"
      aria-label={label}
      disabled={!rounds[to - 1]}
      onClick={() => setEarlier(to < rounds.length ? to : undefined)}
    >
      <Icon name={icon} />
    </button>
  );
  const mendable = evening.organised && (evening.settings.inPerson || round.state !== RoundState.PAIRED);
  const meetings = round.games.filter(isMeeting);
  return (
    <section class="stack">
      <header class="round-head">
        {turn(number - 1, text.earlier, "back")}
        <div>
          <h2>{tellRound(evening, number)}</h2>
          <small>{text.resultsIn(meetings.filter(({ decision }) => decision).length, meetings.length)}</small>
        </div>
        {turn(number + 1, text.later, "forward")}
      </header>
      <ol class="games">
        {round.games.map((game, index) => (
          <Meeting key={game.entries.join()} evening={evening} round={number} game={game} table={index + 1}>
            {mendable && isMeeting(game) && (
              <button
                type="button"
                class="plain"
                aria-label={organising.resultAt(index + 1)}
                onClick={() => setTyping({ round: number, table: index + 1, game })}
              >
                <Icon name="pencil" />
              </button>
            )}
          </Meeting>
        ))}
      </ol>
      {typing && <ResultDialog evening={evening} {...typing} onClose={() => setTyping(undefined)} />}
    </section>
  );
}

interface Props {
  evening: Evening;
  round: number;
  game: Game;
  table: number;
  children?: preact.ComponentChildren;
}

export function Meeting({ evening, round, game, table, children }: Props) {
  const { site, finding } = words();
  const { tournaments: text } = pageWords();
  const own = evening.own?.number;
  const notes = [game.forThirdPlace && text.forThirdPlace, tellDecision(game)].filter(Boolean);
  return (
    <li class={own && game.entries.includes(own) ? "game yours" : "game"}>
      <span class="table-number" title={text.table(table)}>
        {isMeeting(game) && table}
      </span>
      <div>
        {game.entries.map(
          (entry, side) =>
            entry > 0 && (
              <p key={entry} class={game.winner === entry ? "winner" : undefined}>
                <span>{tellPair(evening.pairIn(round, entry))}</span>
                {game.winner === entry && <Icon name="tick" label={words().table.won} />}
                <span class="points">{game.score[side]}</span>
              </p>
            ),
        )}
        {notes.length > 0 && <small>{notes.join(" · ")}</small>}
      </div>
      {game.started && game.tableId && (
        <a
          class="plain"
          href={`/t/${game.tableId}`}
          aria-label={`${game.decision ? site.replay : finding.watch}: ${text.table(table)}`}
        >
          <Icon name="eye" />
        </a>
      )}
      {children}
    </li>
  );
}
