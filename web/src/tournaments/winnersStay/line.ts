// Questions about a winners-stay tournament's line and tables.

import { Decision, type Game, type Tournament, TournamentState } from "../../gen/kozel/v1/tournament_pb";
import { entriesOf } from "../games";

export const MAX_TABLES = 128;
export const MAX_MINUTES = 720;

export interface LineTable {
  number: number;
  /** Entries, or 0 for a free seat. The sides alternate. */
  seats: number[];
  /** The game that is on, and its place in the round. */
  game?: Game;
  place: number;
}

/** The tables to show: once the line has closed, only those that have a game. */
export function tablesOf({ line, rounds }: Tournament): LineTable[] {
  return (line?.tables ?? [])
    .map(({ seats, game }, index) => ({
      number: index + 1,
      seats,
      game: rounds[0]?.games[game - 1],
      place: game,
    }))
    .filter(({ game }) => game || !line?.closed);
}

/** Who waits, the next to sit down first. Nobody waits in a line that has closed. */
export function waitingIn({ line }: Tournament): number[] {
  return line && !line.closed ? line.waiting : [];
}

export function hasValidResult({ decision }: Game): boolean {
  return decision > 0 && decision !== Decision.VOID;
}

/** Whether a table has enough people for a game, but waits because they have just played each other. */
export function awaitsOtherOpponents(tournament: Tournament, { number, seats, game }: LineTable): boolean {
  if (game || tournament.paused || number > (tournament.settings?.tables ?? 0)) return false;
  const waiting = waitingIn(tournament).length;
  return waiting > 0 && seats.filter(Boolean).length + waiting === seats.length;
}

/** Whether a correction moves people: neither the game's entries nor its table have played since. */
export function isLatest({ state, rounds }: Tournament, place: number): boolean {
  const [game, ...later] = rounds[0]?.games.slice(place - 1) ?? [];
  if (!game || state !== TournamentState.RUNNING) return false;
  const own = entriesOf(game);
  return !later.some(
    (one) =>
      (one.table === game.table || entriesOf(one).some((entry) => own.includes(entry))) &&
      (hasValidResult(one) || (!one.decision && (one.started || !!one.sheet?.rounds.length))),
  );
}
