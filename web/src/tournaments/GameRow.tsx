import type { ComponentChildren } from "preact";
import type { Game } from "../gen/kozel/v1/tournament_pb";
import { pageWords, words } from "../messages/language";
import { Icon } from "../ui/Icon";
import { describeDecision, describePair, describePeople } from "./describe";
import { EntryFaces } from "./EntryFaces";
import { hasTwoPairs } from "./games";
import { describeArranged } from "./League";
import type { TournamentModel } from "./model";
import { ConfirmSheet, describeSheet } from "./SheetReport";
import "./games.css";

interface ButtonProps {
  label: string;
  /** Whether the game waits for a typed result. */
  wanted?: boolean;
  onClick(): void;
}

/** An organiser's way to type or correct the result of a row's game. */
export function ResultButton({ label, wanted, onClick }: ButtonProps) {
  return (
    <button
      type="button"
      class={wanted ? "plain result-wanted" : "plain"}
      aria-label={label}
      onClick={onClick}
    >
      <Icon name="pencil" />
    </button>
  );
}

interface Props {
  model: TournamentModel;
  round: number;
  game: Game;
  table: number;
  note?: string;
  children?: ComponentChildren;
}

export function GameRow({ model, round, game, table, note, children }: Props) {
  const { site, matchmaking } = words();
  const { tournaments: text, solo } = pageWords();
  const notes = [
    game.forThirdPlace && text.forThirdPlace,
    describeDecision(game),
    !model.over && describeArranged(game),
    game.excused.length > 0 && solo.excused(describePeople(model, game.excused)),
    describeSheet(model, round, game),
    note,
  ].filter(Boolean);
  return (
    <li class={model.isOwn(game) ? "game yours" : "game"}>
      <span class={game.decision ? "table-number" : "table-number awaited"} title={text.table(table)}>
        {hasTwoPairs(game) && table}
      </span>
      <div>
        {game.entries.map((entry, side) => {
          const pair = model.sideIn(round, game, side);
          return (
            entry > 0 && (
              <p key={entry} class={game.winner === entry ? "game-winner" : undefined}>
                <EntryFaces pair={pair} />
                <span class="game-pair">{describePair(pair)}</span>
                {game.winner === entry && <Icon name="tick" label={words().table.won} />}
                <span class="game-points">{game.score[side]}</span>
              </p>
            )
          );
        })}
        {notes.length > 0 && <small>{notes.join(" · ")}</small>}
        <ConfirmSheet model={model} round={round} game={game} />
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
