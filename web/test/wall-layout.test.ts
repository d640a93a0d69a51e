import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import {
  Decision,
  EntryState,
  Format,
  type Game,
  RoundState,
  TournamentSchema,
  TournamentState,
} from "../src/gen/kozel/v1/tournament_pb";
import { bracketOf, partsOf, tableRange, thirdPlaceOf } from "../src/tournaments/knockout";
import { BRACKET_GAME_EMS, GUTTER, HEADING, ROWS, SMALLEST, wallPages } from "../src/tournaments/wallLayout";

/** The board of a 16:9 television, of a 4:3 projector, and of a screen on its side. */
const TELEVISION = { width: 168, height: 78 };
const BOXES = [TELEVISION, { width: 124, height: 78 }, { width: 91, height: 148 }];
const SIZES = [2, 3, 4, 5, 8, 13, 16, 24, 32, 33, 64, 100, 128, 257, 512];
const ROUNDING = 1e-9;

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
const names = (count: number, letters: number) => upTo(count).map(() => "ж".repeat(letters));

/** A tournament in its `present` round, in which the lower number has won every earlier game. */
function tournamentOf(format: Format, pairs: number, present: number, state = TournamentState.RUNNING) {
  const knockout = format === Format.KNOCKOUT;
  const rounds = upTo(present).map((round) => {
    const count = knockout ? 2 ** (Math.ceil(Math.log2(pairs)) - round) : Math.ceil(pairs / 2);
    const games = upTo(count).map((table) => ({
      entries: [table, table + count > pairs ? 0 : table + count],
      ...(round < present && { winner: table, decision: Decision.TYPED }),
    }));
    return { state: RoundState.PLAYING, games };
  });
  return create(TournamentSchema, {
    state,
    settings: { format },
    entries: upTo(pairs).map((number) => ({ number, state: EntryState.IN })),
    rounds,
    standings: upTo(present && pairs).map((entry) => ({
      entry,
      place: entry,
      wins: present - 1,
      losses: present - 1,
    })),
  });
}

test("every entry, game and place is on exactly one page, legibly and inside the board", () => {
  for (const box of BOXES)
    for (const pairs of SIZES)
      for (const letters of [5, 18, 34, 123])
        for (const [present, state, counts] of [
          [0, TournamentState.ENTERING, { entries: pairs }],
          [2, TournamentState.RUNNING, { games: Math.ceil(pairs / 2), standings: pairs }],
          [3, TournamentState.FINISHED, { standings: pairs }],
        ] as const) {
          const pages = wallPages(
            tournamentOf(Format.SWISS, pairs, present, state),
            names(pairs, letters),
            box,
          );
          const next: Record<string, number> = {};
          for (const page of pages) {
            expect(page.reduce((sum, { width }) => sum + GUTTER + width, -GUTTER)).toBeCloseTo(box.width);
            for (const panel of page.filter((one) => "start" in one)) {
              const { kind, start, end, rows, columns, lines, fontSize } = panel;
              expect(start).toBe(next[kind] ?? 0);
              next[kind] = end;
              expect(rows * columns).toBeGreaterThanOrEqual(end - start);
              expect(fontSize).toBeGreaterThanOrEqual(SMALLEST);
              expect(rows * lines * ROWS[kind].height * fontSize).toBeLessThan(
                box.height - HEADING + ROUNDING,
              );
              expect(panel.width / columns / fontSize - ROWS[kind].frame).toBeGreaterThan(6 - ROUNDING);
            }
          }
          expect(next).toEqual(counts);
        }
});

test("every game of a knockout's present round is in exactly one bracket, legibly and inside the board", () => {
  for (const box of BOXES)
    for (const pairs of SIZES)
      for (const letters of [5, 34, 123])
        for (const present of upTo(Math.ceil(Math.log2(pairs)))) {
          const tournament = tournamentOf(Format.KNOCKOUT, pairs, present);
          const panels = wallPages(tournament, names(pairs, letters), box)
            .flat()
            .filter((panel) => panel.kind === "bracket");
          const slots = panels
            .flatMap(({ columns }) => columns.flat())
            .filter(({ round }) => round === present);
          const { games } = tournament.rounds[present - 1];
          expect(slots.map(({ game }) => games.indexOf(game as Game) + 1).join()).toBe(
            upTo(games.length).join(),
          );
          for (const { columns, mirrored, fontSize, stretch } of panels) {
            const rows = columns[0].length / (mirrored ? 2 : 1);
            expect(fontSize).toBeGreaterThanOrEqual(SMALLEST);
            expect(rows * BRACKET_GAME_EMS * fontSize * stretch).toBeLessThan(
              box.height - HEADING + ROUNDING,
            );
          }
        }
});

const kindsOf = (...given: Parameters<typeof tournamentOf>) =>
  wallPages(tournamentOf(...given), names(given[1], 30), TELEVISION).map((page) =>
    page.map(({ kind }) => kind).join(" + "),
  );

test.each([
  ["4 pairs", kindsOf(Format.SWISS, 4, 2), ["games + standings"]],
  ["64 pairs", kindsOf(Format.SWISS, 64, 2), ["games", "standings"]],
  ["64 pairs before any result", kindsOf(Format.SWISS, 64, 1), ["games"]],
  ["no pairs yet", kindsOf(Format.SWISS, 0, 0, TournamentState.ENTERING), ["invitation"]],
  ["a cancelled Swiss", kindsOf(Format.SWISS, 8, 2, TournamentState.CANCELLED), ["standings"]],
  ["an end at which nobody had won", kindsOf(Format.SWISS, 8, 1, TournamentState.FINISHED), ["standings"]],
  ["a knockout of 32", kindsOf(Format.KNOCKOUT, 32, 1), ["bracket"]],
  ["a knockout of 64", kindsOf(Format.KNOCKOUT, 64, 1), ["bracket", "bracket"]],
  ["a finished knockout", kindsOf(Format.KNOCKOUT, 8, 3, TournamentState.FINISHED), ["podium", "bracket"]],
])("a television's pages for %s", (_, kinds, expected) => {
  expect(kinds).toEqual(expected);
});

test("four pairs get letters at least half as large again as the smallest", () => {
  const [page] = wallPages(tournamentOf(Format.SWISS, 4, 2), names(4, 16), TELEVISION);
  expect(page.map((panel) => "fontSize" in panel && panel.fontSize > 1.5 * SMALLEST)).toEqual([true, true]);
});

test("a window too small for anything still gets its pages", () => {
  const pages = wallPages(tournamentOf(Format.SWISS, 6, 2), names(6, 20), { width: 10, height: 2 });
  expect(pages.length).toBeGreaterThan(0);
});

test("a winner moves up the bracket before the next round is paired", () => {
  const tournament = tournamentOf(Format.KNOCKOUT, 8, 1);
  tournament.rounds[0].games[2].winner = 7;
  const [, semiFinals, final] = bracketOf(tournament);
  expect([...semiFinals, ...final].map(({ entries }) => entries)).toEqual([
    [0, 0],
    [7, 0],
    [0, 0],
  ]);
});

test("the game for third place is beside the bracket, not in it", () => {
  const games = [{ entries: [1, 2] }, { entries: [3, 4], forThirdPlace: true }];
  const tournament = create(TournamentSchema, { rounds: [{ games: [{}, {}] }, { games }] });
  expect(bracketOf(tournament).map(({ length }) => length)).toEqual([2, 1]);
  expect(thirdPlaceOf(tournament)).toMatchObject({ round: 2, table: 2, entries: [3, 4] });
});

test("a part of a bracket has the games that its winners go on to", () => {
  const parts = partsOf(bracketOf(tournamentOf(Format.KNOCKOUT, 32, 1)), 4);
  expect(parts.map(tableRange).join(" ")).toBe("1,4 5,8 9,12 13,16");
  expect(parts[2].map((slots) => slots.map(({ table }) => table))).toEqual([[9, 10, 11, 12], [5, 6], [3]]);
});
