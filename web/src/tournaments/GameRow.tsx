import type { Game } from "../gen/kozel/v1/tournament_pb";
import { pageWords, words } from "../messages/language";
import { Icon } from "../ui/Icon";
import { describeDecision, describePair } from "./describe";
import type { TournamentModel } from "./model";
import { hasTwoPairs } from "./progress";
import "./games.css";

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
