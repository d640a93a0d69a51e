// What is particular to a tournament of rounds that people enter alone.

import {
  EntryState,
  Format,
  type Game,
  type Tournament,
  type TournamentSettings,
} from "../gen/kozel/v1/tournament_pb";
import { hasTwoPairs } from "./games";

export const MAX_PEOPLE = 128;

/** Whether people take turns to sit out, and are ranked by points. */
export function hasSoloRounds(settings: TournamentSettings | undefined): boolean {
  return !!settings?.partners && settings.format === Format.SWISS;
}

export function suitsPeopleAlone(format: Format): boolean {
  return format !== Format.ROUND_ROBIN && format !== Format.KNOCKOUT;
}

/**
 * Whether drawing partners for so many makes it a tournament of people, rather than entering them as pairs.
 */
export function becomesSolo({ entries, settings }: Tournament, count: number): boolean {
  const isEmpty = entries.every(({ state }) => state === EntryState.DELETED);
  return (
    isEmpty && count <= MAX_PEOPLE && (suitsPeopleAlone(settings?.format ?? Format.SWISS) || count % 2 === 1)
  );
}

/** The entries that sit out a round. */
export function sittingOut(games: Game[]): number[] {
  return games.filter((game) => !hasTwoPairs(game)).flatMap(({ entries }) => entries.filter(Boolean));
}

/** The games that get a row each: the tables, and the first bye, whose row names all who sit out. */
export function rowsOf(settings: TournamentSettings | undefined, games: Game[]): Game[] {
  const first = games.findIndex((game) => sittingOut([game]).length > 0);
  return hasSoloRounds(settings) && first >= 0 ? games.slice(0, first + 1) : games;
}
