import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import {
  Decision,
  Format,
  type GameSchema,
  RoundState,
  TournamentSchema,
  TournamentState,
} from "../src/gen/kozel/v1/tournament_pb";
import { SMALLEST, wallPages } from "../src/tournaments/wallLayout";
import { isLatest } from "../src/tournaments/winnersStay/line";

type Game = MessageInitShape<typeof GameSchema>;

const open = (table: number, ...entries: number[]): Game => ({ table, entries });
const won = (table: number, ...entries: number[]): Game => ({ table, entries, decision: Decision.TYPED });
const takenBack = (table: number): Game => ({ table, entries: [0, 0], decision: Decision.VOID });
const running = (games: Game[], more: MessageInitShape<typeof TournamentSchema> = {}) => ({
  ...create(TournamentSchema, more),
  state: TournamentState.RUNNING,
  rounds: create(TournamentSchema, { rounds: [{ state: RoundState.PLAYING, games }] }).rounds,
});

test.each([
  ["a game that waits for its result", open(1, 1, 3), true],
  ["a game that was taken back", takenBack(1), true],
  ["others' result at another table", won(2, 3, 4), true],
  ["others' result at its table", won(1, 3, 4), false],
  ["the loser's result elsewhere", won(2, 2, 4), false],
  ["the winner's match in play", { ...open(1, 1, 3), started: true }, false],
])("after %s, whether a correction moves people", (_, later, moves) => {
  expect(isLatest(running([won(1, 1, 2), later]), 1)).toBe(moves);
});

test.each([
  [1, 3],
  [4, 12],
  [32, 64],
])("the wall shows all of %i tables and %i in line", (tables, waiting) => {
  const numbers = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
  const tournament = running([], {
    settings: { format: Format.WINNERS_STAY, tables },
    line: { waiting: numbers(waiting), tables: numbers(tables).map(() => ({ seats: [0, 0] })) },
  });
  const panels = wallPages(tournament, ["Нұрлан и Марат"], { width: 165, height: 76 }).flat();
  const shown = { games: 0, line: 0 };
  for (const panel of panels) {
    if (panel.kind !== "games" && panel.kind !== "line") continue;
    shown[panel.kind] += panel.end - panel.start;
    expect(panel.fontSize).toBeGreaterThanOrEqual(SMALLEST);
  }
  expect(shown).toEqual({ games: tables, line: waiting });
});
