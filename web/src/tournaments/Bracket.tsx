import { pageWords } from "../messages/language";
import { describeRound } from "./describe";
import { GameRow } from "./GameRow";
import type { TournamentModel } from "./model";
import "./Bracket.css";
import "./games.css";

/** A knockout's rounds side by side, with empty places for the games to come. */
export function Bracket({ model }: { model: TournamentModel }) {
  const { tournaments: text } = pageWords();
  const { rounds, roundsPlanned } = model.tournament;
  const count = Math.max(roundsPlanned, rounds.length);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so the keyboard must reach it
    <section class="scrolls-sideways bracket" tabIndex={0} aria-label={text.bracket}>
      {Array.from({ length: count }, (_, index) => (
        <div key={index} class={rounds[index] ? undefined : "to-come"}>
          <h2>{describeRound(model, index + 1)}</h2>
          <ol class="games in-bracket">
            {rounds[index]?.games.map((game, table) => (
              <GameRow key={table} model={model} round={index + 1} game={game} table={table + 1} />
            )) ??
              Array.from({ length: 2 ** (count - index - 1) }, (_, table) => (
                <li key={table} class="game to-come" />
              ))}
          </ol>
        </div>
      ))}
    </section>
  );
}
