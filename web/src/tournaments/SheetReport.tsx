import { SheetState } from "../gen/kozel/v1/score_sheet_pb";
import type { Game } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import type { TournamentModel } from "./model";
import { tableNumberOf } from "./progress";
import "./SheetReport.css";

/** Says how the game's sheet stands, if its table keeps one. */
export function describeSheet(model: TournamentModel, { sheet, decision }: Game): string | undefined {
  const { score: text } = pageWords();
  if (!sheet || decision || model.over) return undefined;
  if (sheet.state === SheetState.IN_PLAY) return text.inPlay;
  return sheet.state === SheetState.DISPUTED ? text.isDisputed : text.unconfirmed;
}

/** The entry that has won by the table's sheet, until the game has a result. */
export function reportedWinner({ sheet, decision, entries }: Game): number | undefined {
  return !sheet || decision || sheet.state === SheetState.IN_PLAY ? undefined : entries[sheet.winner];
}

/** The organiser's one tap, which types in the result as it is on show. A disputed one takes the form. */
export function ConfirmSheet({ model, round, game }: { model: TournamentModel; round: number; game: Game }) {
  const { score: text } = pageWords();
  const { busy, fault, run } = useRequest();
  if (!model.organised || model.over || game.decision || game.sheet?.state !== SheetState.FINISHED)
    return null;
  const place = (model.tournament.rounds[round - 1]?.games.indexOf(game) ?? 0) + 1;
  const value = {
    round,
    game: place,
    entries: game.entries,
    score: game.score,
    winner: reportedWinner(game),
  };
  const confirm = () =>
    run(() => model.organise({ case: "result", value }, { seen: { case: "game", value: game } }));
  return (
    <>
      <button
        type="button"
        class="button confirm-sheet"
        aria-label={text.confirmAt(tableNumberOf(game, place))}
        disabled={busy}
        onClick={confirm}
      >
        {text.confirm}
      </button>
      <ErrorMessage fault={fault} />
    </>
  );
}
