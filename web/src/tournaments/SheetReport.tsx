import { SheetState } from "../gen/kozel/v1/score_sheet_pb";
import type { Game } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { Icon } from "../ui/Icon";
import { RequestButton } from "../ui/RequestButton";
import { describePair } from "./describe";
import { tableNumberOf } from "./games";
import type { TournamentModel } from "./model";
import "./SheetReport.css";

/** Says how the game's sheet stands, if its table keeps one. */
export function describeSheet(model: TournamentModel, round: number, game: Game): string | undefined {
  const { score: text, organising } = pageWords();
  const { sheet } = game;
  if (!sheet || game.decision || model.over) return undefined;
  if (sheet.state === SheetState.IN_PLAY) return text.inPlay;
  const won = organising.wins(describePair(model.sideIn(round, game, sheet.winner)));
  return `${won} · ${sheet.state === SheetState.DISPUTED ? text.isDisputed : text.unconfirmed}`;
}

/** On the wall, marks the side whose win waits to be confirmed, or is disputed. */
export function SheetMark({ model, game, side }: { model: TournamentModel; game: Game; side: number }) {
  const { score: text } = pageWords();
  if (model.over || !reportedWinner(game) || game.sheet?.winner !== side) return null;
  const isDisputed = game.sheet.state === SheetState.DISPUTED;
  return (
    <span class={isDisputed ? "goat" : "faint"}>
      <Icon name={isDisputed ? "warning" : "clock"} label={isDisputed ? text.isDisputed : text.unconfirmed} />
    </span>
  );
}

/** The entry that has won by the table's sheet, until the game has a result. */
export function reportedWinner({ sheet, decision, entries }: Game): number | undefined {
  return !sheet || decision || sheet.state === SheetState.IN_PLAY ? undefined : entries[sheet.winner];
}

/** The organiser's button that accepts a finished sheet's result. A disputed result has to be typed in. */
export function ConfirmSheet({ model, round, game }: { model: TournamentModel; round: number; game: Game }) {
  const { score: text } = pageWords();

  if (!model.isOrganiser || model.over || game.decision || game.sheet?.state !== SheetState.FINISHED)
    return null;
  const place = (model.tournament.rounds[round - 1]?.games.indexOf(game) ?? 0) + 1;
  const value = {
    round,
    game: place,
    entries: game.entries,
    score: game.score,
    winner: reportedWinner(game),
  };
  return (
    <RequestButton
      class="button confirm-sheet"
      aria-label={text.confirmAt(tableNumberOf(game, place))}
      request={() => model.organise({ case: "result", value }, { seen: { case: "game", value: game } })}
    >
      {text.confirm}
    </RequestButton>
  );
}
