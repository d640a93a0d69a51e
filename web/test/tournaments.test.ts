import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { RulesSchema } from "../src/gen/kozel/v1/rules_pb";
import {
  Decision,
  EntryState,
  Format,
  GameSchema,
  TournamentSchema,
} from "../src/gen/kozel/v1/tournament_pb";
import { hasGameToCome, isCounted } from "../src/tournaments/games";
import { BY_SCORE, NOBODY, storedChoice } from "../src/tournaments/result";

type Game = MessageInitShape<typeof GameSchema>;

test.each([
  ["kozel", [70, 40], 1, 1],
  ["kozel", [70, 40], 2, BY_SCORE],
  ["sea", [70, 40], 1, BY_SCORE],
  ["sea", [70, 40], 2, 2],
  ["kozel", [40, 40], 2, 2],
  ["kozel", [], 1, 1],
  ["kozel", [], 0, NOBODY],
])("in %s, the form of %j won by %i opens on that winner", (variant, score, winner, choice) => {
  const game = create(GameSchema, { entries: [1, 2], decision: Decision.TYPED, score, winner });
  expect(storedChoice(create(RulesSchema, { variant }), game)).toBe(choice);
});

const won = (winner: number, loser: number): Game => ({
  entries: [winner, loser],
  winner,
  decision: loser ? Decision.PLAYED : Decision.BYE,
});
const open = (...entries: number[]): Game => ({ entries });

test.each([
  ["a Swiss's last round", Format.SWISS, 1, [[won(1, 2), open(3, 4)]], false],
  ["an earlier Swiss round", Format.SWISS, 2, [[won(2, 1), open(3, 4)]], true],
  ["a lost quarter-final", Format.KNOCKOUT, 3, [[won(2, 1), open(3, 4), open(5, 6), open(7, 8)]], false],
  ["a won quarter-final", Format.KNOCKOUT, 3, [[won(1, 2), open(3, 4), open(5, 6), open(7, 8)]], true],
  ["a lost semi-final", Format.KNOCKOUT, 2, [[won(2, 1), open(3, 4)]], true],
  ["a lost semi-final beside a bye", Format.KNOCKOUT, 2, [[won(2, 1), won(3, 0)]], false],
  ["meeting everybody", Format.ROUND_ROBIN, 3, [[won(1, 2)], [won(1, 3)]], false],
  ["meeting all but one", Format.ROUND_ROBIN, 3, [[won(1, 2)]], true],
])("whether a pair has a game to come after %s", (_, format, roundsPlanned, rounds, has) => {
  const tournament = create(TournamentSchema, {
    settings: { format },
    roundsPlanned,
    rounds: rounds.map((games) => ({ games })),
    entries: [1, 2, 3].map((number) => ({ number, state: EntryState.IN })),
  });
  expect(hasGameToCome(tournament, 1)).toBe(has);
});

test("the grid does not count a game with a pair that is listed apart", () => {
  const tournament = create(TournamentSchema, {
    standings: [{ entry: 1 }, { entry: 2 }, { entry: 3, apart: true }],
  });
  const games = [won(1, 2), won(1, 3), won(3, 2), won(1, 0)].map((game) => create(GameSchema, game));
  expect(games.map((game) => isCounted(tournament, game))).toEqual([true, false, false, true]);
});
