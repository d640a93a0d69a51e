import { useState } from "preact/hooks";
import { type Game, RoundState } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { Icon } from "../ui/Icon";
import { describeRound } from "./describe";
import { GameRow } from "./GameRow";
import type { TournamentModel } from "./model";
import { hasTwoPairs } from "./progress";
import { ResultDialog } from "./ResultDialog";
import "./Rounds.css";
import "./games.css";

/** One round's tables: the latest round's, unless the reader has turned back. */
export function Rounds({ model }: { model: TournamentModel }) {
  const { tournaments: text, organising } = pageWords();
  const { rounds } = model.tournament;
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
  const editable = model.organised && (model.settings.inPerson || round.state !== RoundState.PAIRED);
  const realGames = round.games.filter(hasTwoPairs);
  return (
    <section class="stack">
      <header class="round-head">
        {turn(number - 1, text.earlier, "back")}
        <div>
          <h2>{describeRound(model, number)}</h2>
          <small>
            {text.resultsIn(realGames.filter(({ decision }) => decision).length, realGames.length)}
          </small>
        </div>
        {turn(number + 1, text.later, "forward")}
      </header>
      <ol class="games printed-two-up">
        {round.games.map((game, index) => (
          <GameRow key={game.entries.join()} model={model} round={number} game={game} table={index + 1}>
            {editable && hasTwoPairs(game) && (
              <button
                type="button"
                class="plain"
                aria-label={organising.resultAt(index + 1)}
                onClick={() => setTyping({ round: number, table: index + 1, game })}
              >
                <Icon name="pencil" />
              </button>
            )}
          </GameRow>
        ))}
      </ol>
      {typing && <ResultDialog model={model} {...typing} onClose={() => setTyping(undefined)} />}
    </section>
  );
}
