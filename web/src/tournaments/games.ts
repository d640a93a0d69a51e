import {
  Decision,
  type Entry,
  EntryState,
  Format,
  type Game,
  RoundState,
  type Tournament,
  TournamentState,
} from "../gen/kozel/v1/tournament_pb";

/** Whether a game has two pairs, as against a bye. */
export function hasTwoPairs({ entries }: Game): boolean {
  return entries.every(Boolean);
}

/** The entries that play on a side: one pair, two people who entered alone, or none. */
export function sideOf({ entries, partners }: Game, side: number): number[] {
  return [entries[side] ?? 0, partners[side] ?? 0].filter(Boolean);
}

/** All the entries in a game, on either side. */
export function entriesOf({ entries, partners }: Game): number[] {
  return [...entries, ...partners].filter(Boolean);
}

/** The number of the table of the game that has this place in its round, from 1. */
export function tableNumberOf({ table }: Game, place: number): number {
  return table || place;
}

/** Whether a game has started or has a result of its own, as against one from the pairing, such as a bye. */
export function hasOwnResult({ started, decision, tableId }: Game): boolean {
  return started || decision === Decision.TYPED || (!!tableId && decision > 0);
}

/** The games of a pair that is listed apart count for nobody. */
export function isCounted({ standings }: Tournament, { entries }: Game): boolean {
  return !standings.some(({ entry, apart }) => apart && entries.includes(entry));
}

/** Whether a pair that is in has a game to play after the present round. */
export function hasGameToCome(
  { settings, rounds, roundsPlanned, entries }: Tournament,
  number: number,
): boolean {
  const games = rounds[rounds.length - 1]?.games ?? [];
  if (rounds.length >= roundsPlanned) return false;
  if (settings?.format === Format.KNOCKOUT) {
    const own = games.find((game) => game.entries.includes(number));
    if (!own?.decision || own.winner === number) return !!own;
    // There is a game for third place only if each semi-final has a loser.
    return games.length === 2 && games.every((game) => hasTwoPairs(game) && (!game.decision || game.winner));
  }
  if (settings?.format !== Format.ROUND_ROBIN) return true;
  const own = rounds.flatMap((round) => round.games.filter((game) => game.entries.includes(number)));
  const met = new Set([number, ...own.flatMap((game) => game.entries)]);
  return entries.some((other) => other.state === EntryState.IN && !met.has(other.number));
}

/** Whether a new pair can still be admitted. A knockout takes none once play has begun. */
export function takesLatecomers({ settings, rounds }: Tournament): boolean {
  const [first] = rounds;
  if (settings?.format !== Format.KNOCKOUT || !first) return true;
  const mayBePlaying = settings.inPerson && first.state !== RoundState.PAIRED;
  return rounds.length === 1 && !mayBePlaying && !first.games.some(hasOwnResult);
}

/** Whether the entry is in a game whose real table has written on its sheet. */
export function keepsSheet({ rounds }: Tournament, { number }: Entry): boolean {
  return rounds.some(({ games }) =>
    games.some((game) => game.sheet?.rounds.length && entriesOf(game).includes(number)),
  );
}

export function canBeDeleted({ rounds }: Tournament, { number }: Entry): boolean {
  return rounds.every(({ state, games }) =>
    games.every(
      (game) =>
        !entriesOf(game).includes(number) ||
        // Only winners-stay numbers its games' tables, and there any result is in the past.
        !(
          state === RoundState.DONE ||
          (game.table && game.decision) ||
          game.sheet?.rounds.length ||
          game.started ||
          game.decision === Decision.TYPED
        ),
    ),
  );
}

/** Whether it has ended with a winner. If nobody came, all share the first place and none has won. */
export function hasChampion({ state, standings }: Tournament): boolean {
  return state === TournamentState.FINISHED && standings.some(({ place, wins }) => place === 1 && wins > 0);
}
