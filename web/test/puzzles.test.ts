import { create } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { readMove } from "../src/game/notation";
import { PuzzleSchema, PuzzleSolutionSchema } from "../src/gen/kozel/v1/puzzle_pb";
import { ReasonKind, Theme } from "../src/gen/kozel/v1/review_pb";
import { LANGUAGES } from "../src/messages/catalogue";
import { describeStep, rivalIn, situationOf } from "../src/puzzles/solution";

const spoken = vi.hoisted(() => ({ words: {}, pageWords: {} }));
vi.mock("../src/messages/language", () => ({
  words: () => spoken.words,
  pageWords: () => spoken.pageWords,
}));
vi.mock("../src/net/session", () => ({ me: { value: null } }));

test.each([
  ["the move that shows the theme", Theme.FISH, 0, 2],
  ["the second best, if none shows the theme", Theme.DOUBLE, 0, 1],
  ["the solver's own wrong move", Theme.FISH, 1, 1],
])("the answer is compared with %s", (_, theme, played, rival) => {
  const kinds = [ReasonKind.YOU_STUCK, ReasonKind.YOU_STUCK, ReasonKind.BAD_FISH];
  const solution = create(PuzzleSolutionSchema, {
    theme,
    moves: kinds.map((kind) => ({ reasons: [{ kind }] })),
  });
  expect(rivalIn(solution, solution.moves[played])).toBe(solution.moves[rival]);
});

test("the moves so far say whose they are to the solver", async () => {
  spoken.words = (await LANGUAGES.ru.messages()).messages;
  spoken.pageWords = (await LANGUAGES.ru.pages()).pages;
  const moves = ["2 1-1", "3 L:1-4", "0 knock", "1 knock"].map(readMove);
  const situation = situationOf(create(PuzzleSchema, { moves }));
  expect(moves.map((move) => describeStep(situation, move))).toEqual([
    "Напарник: 1-1",
    "Справа: 1-4",
    "Вы: тук-тук",
    "Слева: тук-тук",
  ]);
});
