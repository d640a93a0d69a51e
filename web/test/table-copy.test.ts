import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { SheetRoundSchema, SheetTableSchema, TableGameSchema } from "../src/gen/kozel/v1/score_sheet_pb";
import {
  answered,
  contentOf,
  edited,
  hasUnsent,
  movedOn,
  nextGame,
  type TableCopy,
  withinLimit,
} from "../src/score/tableCopy";

/** A round is named by its pips. */
const roundsOf = (pips: number[]) =>
  pips.map((pips) => create(SheetRoundSchema, { wentOut: 0, held: [{}, { pips }] }));
const shown = (copy: TableCopy) => contentOf(copy).rounds.map(({ held }) => held[1].pips);
const write = (copy: TableCopy, pips: number[]) => edited(copy, { rounds: roundsOf(pips), stopped: false });

function game(id: string, pips?: number[], revision = pips?.length, keptByYou = false) {
  return create(TableGameSchema, { id, keptByYou, sheet: pips && { rounds: roundsOf(pips), revision } });
}

const decided = (id: string) => create(TableGameSchema, { id, result: { score: [0, 101], winner: 0 } });

/** Takes in an answer, and goes through storage, as the page does. */
function hear(copy: TableCopy, table: object, justOpened = false): TableCopy {
  return JSON.parse(JSON.stringify(answered(copy, copy.game, create(SheetTableSchema, table), justOpened)));
}

const BLANK = hear({ code: "code" }, { game: game("first") });
const SAVED = hear(write(BLANK, [20]), { game: game("first", [20], 1, true) });

test("a draft is unsent until the server has it, with all that was entered meanwhile", () => {
  const twice = write(write(BLANK, [20]), [20, 30]);
  const half = hear(twice, { game: game("first", [20], 1, true) });
  expect([hasUnsent(half), shown(half)]).toEqual([true, [20, 30]]);
  const whole = hear(half, { game: game("first", [20, 30], 2, true) });
  expect([hasUnsent(whole), shown(whole)]).toEqual([false, [20, 30]]);
});

test.each([
  ["the next round", { game: game("second"), earlier: decided("first") }],
  ["a new pairing", { game: game("second") }],
  ["a typed result", { game: decided("first") }],
  ["the end", { game: game("first", [20]), isOver: true }],
])("after %s, what was entered offline stays on show and is sent nowhere", (_, table) => {
  const late = hear(write(SAVED, [20, 30]), table, true);
  expect([late.game?.id, shown(late), hasUnsent(late)]).toEqual(["first", [20, 30], false]);
  expect(hasUnsent(movedOn(late))).toBe(false);
  expect(shown(movedOn(late))).not.toContain(30);
});

test("the next game waits for a tap on an open page, and opens at once from the code", () => {
  const table = { game: game("second"), earlier: decided("first") };
  const open = hear(SAVED, table);
  expect([open.game?.id, nextGame(open)?.id, shown(open)]).toEqual(["first", "second", [20]]);
  const scanned = hear(open, table, true);
  expect([scanned.game?.id, shown(scanned)]).toEqual(["second", []]);
});

test("a game that nobody has written in gives way to the one that replaces it", () => {
  expect(hear(BLANK, { game: game("second") }).game?.id).toBe("second");
});

test("a sheet outlives a result that was typed by mistake and erased, and is sent again only if chosen", () => {
  const erased = hear(hear(SAVED, { game: decided("first") }), { game: game("first") });
  expect([erased.disagrees, hasUnsent(erased), shown(erased)]).toEqual([true, false, [20]]);
  expect(hasUnsent(hear(edited(erased, contentOf(erased)), { game: game("first") }))).toBe(true);
});

test.each([
  ["the same round", [20, 30], [20, 30], { sends: false, asks: false, shows: [20, 30] }],
  ["a round more", [20, 30], [20, 30, 40], { sends: false, asks: false, shows: [20, 30, 40] }],
  ["a round less", [20, 30, 40], [20, 30], { sends: true, asks: false, shows: [20, 30, 40] }],
  ["another number", [20, 30], [20, 31], { sends: false, asks: true, shows: [20, 30] }],
  ["an undo", [20, 30], [], { sends: false, asks: true, shows: [20, 30] }],
  ["a round after our undo", [], [20, 30], { sends: false, asks: true, shows: [] }],
])("another phone has saved %s", (_, ours, theirs, expected) => {
  const copy = hear(write(SAVED, ours), { game: game("first", theirs, 7) });
  expect({ sends: hasUnsent(copy), asks: !!copy.disagrees, shows: shown(copy) }).toEqual(expected);
  if (expected.sends) expect(copy.draft?.revision).toBe(8);
});

test("an answer that another tab has overtaken is dropped", () => {
  expect(answered(SAVED, BLANK.game, create(SheetTableSchema, { game: game("first") }), false)).toBe(SAVED);
});

test("a seventeenth table does not push out rounds that are not sent yet", () => {
  const saved = Array.from({ length: 16 }, (_, index) => ({ ...SAVED, code: `${index}` }));
  const unsent = write(BLANK, [20]);
  expect(withinLimit([...saved, unsent])).toEqual([...saved.slice(0, 15), unsent]);
});
