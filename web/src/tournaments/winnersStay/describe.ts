import type { Game } from "../../gen/kozel/v1/tournament_pb";
import { describePeople } from "../describe";
import { entriesOf } from "../games";
import type { TournamentModel } from "../model";
import { awaitsOtherOpponents, type LineTable } from "./line";

/** Names those who wait at a table that has no game. */
export function describeSeated(model: TournamentModel, { seats }: LineTable): string {
  return describePeople(model, seats.filter(Boolean));
}

/** Names whoever in the game has the most wins in a row, from two. */
export function describeRun(model: TournamentModel, game: Game): string {
  const rows = model.tournament.standings.filter(({ entry }) => entriesOf(game).includes(entry));
  const most = Math.max(...rows.map(({ presentRun }) => presentRun));
  const holders = rows.filter(({ presentRun }) => presentRun === most).map(({ entry }) => entry);
  return most > 1 ? model.words.winnersStay.run(describePeople(model, holders), most) : "";
}

/** Says why a table has no game. */
export function describeWait({ words, tournament }: TournamentModel, table: LineTable): string {
  const { winnersStay: text, tournaments } = words;
  if (!table.seats.some(Boolean)) return text.freeTable;
  if (tournament.paused) return tournaments.paused;
  return awaitsOtherOpponents(tournament, table) ? text.waitsForOthers : text.waitsForPlayers;
}
