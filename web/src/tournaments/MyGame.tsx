import type { Game } from "../gen/kozel/v1/tournament_pb";
import { pageWords, words } from "../messages/language";
import { describePair } from "./describe";
import { EntryFaces } from "./EntryFaces";
import { sideOf } from "./games";
import { OwnArrangement } from "./League";
import type { TournamentModel } from "./model";
import "./MyGame.css";

/** The reader's game in this round: its table, its two sides, and a link to the table. */
export function MyGame({ model, game, table }: { model: TournamentModel; game: Game; table: number }) {
  const { tournaments: text, arranged } = pageWords();
  const sides = sideOf(game, 0).includes(model.own?.number ?? 0) ? [0, 1] : [1, 0];
  return (
    <section class="wood my-game">
      <h2 aria-live="polite">{game.arrangementId ? arranged.yourGame : text.yourTable(table)}</h2>
      {sides.map((side, order) => {
        const pair = model.sideIn(model.tournament.rounds.length, game, side);
        return (
          <p key={side} class={`side-${order}`}>
            <EntryFaces pair={pair} />
            {order > 0 && <span class="visually-hidden">{text.against}</span>}
            <b class="two-lines">{describePair(pair)}</b>
            {game.score.length > 0 && <span class="my-game-score">{game.score[side]}</span>}
          </p>
        );
      })}
      {game.arrangementId && !game.tableId && <OwnArrangement game={game} />}
      {game.tableId && (
        <a class="button primary" href={`/t/${game.tableId}`}>
          {words().matchmaking.toTheTable}
        </a>
      )}
    </section>
  );
}
