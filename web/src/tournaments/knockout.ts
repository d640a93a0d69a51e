import type { Game, Tournament } from "../gen/kozel/v1/tournament_pb";

/** A game's place in the bracket. */
export interface Slot {
  round: number;
  table: number;
  /** For a game to come, the winners who are known. 0 is nobody, or nobody yet. */
  entries: number[];
  /** It is absent until its round is paired. */
  game?: Game;
}

/** A column for each round, each half as long as the one before. */
export type Columns = Slot[][];

/** Returns a knockout's whole bracket, as far as the final. */
export function bracketOf({ rounds }: Tournament): Columns {
  const columns: Columns = [];
  for (let size = rounds[0]?.games.length ?? 0; size >= 1; size /= 2) {
    const [before, round] = [columns[columns.length - 1], columns.length + 1];
    const winnerAt = (index: number) => before?.[index]?.game?.winner ?? 0;
    columns.push(
      Array.from({ length: size }, (_, index) => {
        const game = rounds[round - 1]?.games[index];
        const entries = game?.entries ?? [winnerAt(2 * index), winnerAt(2 * index + 1)];
        return { round, table: index + 1, entries, game };
      }),
    );
  }
  return columns;
}

export function thirdPlaceOf({ rounds }: Tournament): Slot | undefined {
  const games = rounds[rounds.length - 1]?.games ?? [];
  const game = games.find(({ forThirdPlace }) => forThirdPlace);
  return game && { round: rounds.length, table: games.indexOf(game) + 1, entries: game.entries, game };
}

/** Cuts a bracket into smaller ones that begin with at most `most` games, a power of two. */
export function partsOf(columns: Columns, most: number): Columns[] {
  const games = columns[0]?.length ?? 0;
  const size = Math.min(games, most);
  return Array.from({ length: games && games / size }, (_, part) =>
    columns
      .slice(0, Math.log2(size) + 1)
      .map((slots, depth) => slots.slice(part * (size >> depth), (part + 1) * (size >> depth))),
  );
}

/** The first and last table of a part's first round. */
export function tableRange([slots = []]: Columns): [number, number] {
  return [slots[0]?.table ?? 0, slots[slots.length - 1]?.table ?? 0];
}
