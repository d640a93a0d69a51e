import { useState } from "preact/hooks";
import { type Game, RoundState } from "../gen/kozel/v1/tournament_pb";
import { pageWords, words } from "../messages/language";
import { Icon } from "../ui/Icon";
import { describeDecision, describePair, describeRound } from "./describe";
import type { TournamentModel } from "./model";
import { hasTwoPairs } from "./progress";
import { ResultDialog } from "./ResultDialog";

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
      <ol class="games">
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

interface Props {
  model: TournamentModel;
  round: number;
  game: Game;
  table: number;
  children?: preact.ComponentChildren;
}

export function GameRow({ model, round, game, table, children }: Props) {
  const { site, matchmaking } = words();
  const { tournaments: text } = pageWords();
  const own = model.own?.number;
  const notes = [game.forThirdPlace && text.forThirdPlace, describeDecision(game)].filter(Boolean);
  return (
    <li class={own && game.entries.includes(own) ? "game yours" : "game"}>
      <span class="table-number" title={text.table(table)}>
        {hasTwoPairs(game) && table}
      </span>
      <div>
        {game.entries.map(
          (entry, side) =>
            entry > 0 && (
              <p key={entry} class={game.winner === entry ? "winner" : undefined}>
                <span>{describePair(model.pairIn(round, entry))}</span>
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
          aria-label={`${game.decision ? site.replay : matchmaking.watch}: ${text.table(table)}`}
        >
          <Icon name="eye" />
        </a>
      )}
      {children}
    </li>
  );
}
