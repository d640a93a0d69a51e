import { describePeople } from "../describe";
import type { TournamentModel } from "../model";
import { awaitsOtherOpponents, type TableNow } from "./line";

/** Names those who wait at a table that has no game. */
export function describeSeated(model: TournamentModel, { seats }: TableNow): string {
  return describePeople(model, seats.filter(Boolean));
}

/** Says why a table has no game. */
export function describeWait({ words, tournament }: TournamentModel, table: TableNow): string {
  const { winnersStay: text, tournaments } = words;
  if (!table.seats.some(Boolean)) return text.freeTable;
  if (tournament.paused) return tournaments.paused;
  return awaitsOtherOpponents(tournament, table) ? text.waitsForOthers : text.waitsForPlayers;
}
