// A phone's copy of a tournament table's sheet, and how it is brought together with the server's.

import type { SheetRound, SheetTable, TableGame } from "../gen/kozel/v1/score_sheet_pb";

export interface Content {
  rounds: SheetRound[];
  stopped: boolean;
}

/** What has been entered here, and is not yet known to be saved. */
interface Draft extends Content {
  revision: number;
  /** It was saved, and the server has since discarded it. It is kept in case that was an organiser's slip. */
  wasSaved?: boolean;
}

/** It is stored as JSON. */
export interface TableCopy {
  code: string;
  /** The server's last answer, apart from its games. */
  table?: SheetTable;
  /** The game on show, as the server last had it. It stays until its reader moves on. */
  game?: TableGame;
  /** The server no longer has `game` at all. */
  gone?: boolean;
  draft?: Draft;
  /** Another phone has changed the sheet under the draft, and the reader has to choose. */
  disagrees?: boolean;
}

export function contentOf({ draft, game }: TableCopy): Content {
  return draft ?? savedContent(game);
}

export function savedContent(game: TableGame | undefined): Content {
  return { rounds: game?.sheet?.rounds ?? [], stopped: game?.sheet?.stopped ?? false };
}

/** Whether the game on show can still be changed. */
export function isOpen({ table, game, gone }: TableCopy): boolean {
  return !!game && !game.result && !gone && !table?.isOver;
}

export function hasUnsent(copy: TableCopy): boolean {
  return !!copy.draft && !copy.disagrees && isOpen(copy);
}

const MOST_TABLES = 16;

/** Drops the last of too many copies, but one with something unsent only if all the others have that too. */
export function withinLimit(latestFirst: TableCopy[]): TableCopy[] {
  if (latestFirst.length <= MOST_TABLES) return latestFirst;
  const others = latestFirst.slice(1).reverse();
  const dropped = others.find((copy) => !copy.draft || !isOpen(copy)) ?? others[0];
  return latestFirst.filter((copy) => copy !== dropped);
}

/** The table's present game, if it is not the one on show. */
export function nextGame({ table, game }: TableCopy): TableGame | undefined {
  return table?.game?.id === game?.id ? undefined : table?.game;
}

export function edited(copy: TableCopy, { rounds, stopped }: Content): TableCopy {
  const revision = Math.max(copy.draft?.revision ?? 0, copy.game?.sheet?.revision ?? 0) + 1;
  return { ...copy, draft: { rounds, stopped, revision }, disagrees: false };
}

export function withoutDraft(copy: TableCopy): TableCopy {
  return { ...copy, draft: undefined, disagrees: false };
}

export function movedOn({ code, table }: TableCopy): TableCopy {
  return { code, table, game: table?.game };
}

/**
 * Takes in the server's answer to a call that was made with the game `asked`. A draft never passes to another
 * game. Whoever has only just opened the sheet is shown the table's present game, unless something that they
 * entered for an earlier one was never saved.
 */
export function answered(
  copy: TableCopy,
  asked: TableGame | undefined,
  table: SheetTable,
  justOpened: boolean,
): TableCopy {
  const old = copy.game;
  // Another tab has had a later answer.
  if (asked?.id !== old?.id || asked?.sheet?.revision !== old?.sheet?.revision) return copy;
  if (!old) return movedOn({ ...copy, table });
  const game = [table.game, table.earlier].find((one) => one?.id === old.id);
  const wasDiscarded = old.keptByYou && old.sheet && !game?.sheet && !copy.gone;
  const draft =
    copy.draft ??
    (wasDiscarded ? { ...savedContent(old), revision: old.sheet?.revision ?? 0, wasSaved: true } : undefined);
  const next = merged({ ...copy, table, game: game ?? old, gone: !game, draft }, old);
  if (old.id === table.game?.id || (next.draft && !next.draft.wasSaved)) return next;
  const isUntouched = !game && !old.sheet && !old.result;
  return isUntouched || justOpened ? movedOn(next) : next;
}

/** Settles what becomes of the draft, now that the saved sheet is `copy.game`'s and no longer `old`'s. */
function merged(copy: TableCopy, old: TableGame): TableCopy {
  const { draft, game } = copy;
  if (!draft || !isOpen(copy)) return copy;
  const [base, saved] = [savedContent(old), savedContent(game)];
  const revision = game?.sheet?.revision ?? 0;
  if (game?.keptByYou && !draft.wasSaved) return revision >= draft.revision ? withoutDraft(copy) : copy;
  if (leadsTo(draft, saved) && leadsTo(saved, draft)) return withoutDraft(copy);
  // An organiser has erased the result or paired the round again, and may mean the game to be played anew.
  if (draft.wasSaved || old.result || (old.sheet && !game?.sheet)) return { ...copy, disagrees: true };
  if (copy.disagrees || revision === (old.sheet?.revision ?? 0)) return copy;
  // Both pairs may keep the sheet, and one be a round ahead.
  if (leadsTo(base, draft) && leadsTo(draft, saved)) return withoutDraft(copy);
  if (leadsTo(base, saved) && leadsTo(saved, draft)) return edited(copy, draft);
  return { ...copy, disagrees: true };
}

/** Whether `later` is `earlier`, or `earlier` with more played. */
function leadsTo(earlier: Content, later: Content): boolean {
  if (earlier.stopped && (!later.stopped || later.rounds.length > earlier.rounds.length)) return false;
  return earlier.rounds.every((round, index) => textOf(round) === textOf(later.rounds[index]));
}

function textOf(round: SheetRound | undefined): string | undefined {
  if (!round) return undefined;
  const held = round.held.flatMap(({ pips, loneBlank, loneSix }) => [pips, loneBlank, loneSix]);
  return [round.wentOut, round.outWithBlank, round.outWithSix, round.choseSix, ...held].join();
}
