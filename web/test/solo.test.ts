import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { Format, GameSchema, Partners, TournamentSchema } from "../src/gen/kozel/v1/tournament_pb";
import { becomesSolo, rowsOf, sittingOut } from "../src/tournaments/solo";

const withSettings = (format: Format, partners = Partners.UNSPECIFIED) =>
  create(TournamentSchema, { settings: { format, partners } });

test("all who sit out share one row, after the tables", () => {
  const games = [
    [1, 2],
    [5, 0],
    [6, 0],
  ].map((entries) => create(GameSchema, { entries }));
  expect(sittingOut(games)).toEqual([5, 6]);
  expect(rowsOf(withSettings(Format.SWISS, Partners.CHANGING).settings, games)).toEqual(games.slice(0, 2));
  expect(rowsOf(withSettings(Format.ROUND_ROBIN).settings, games)).toEqual(games);
});

test("a draw of partners keeps a knockout for an even number of people, as the server does", () => {
  expect([8, 9].map((count) => becomesSolo(withSettings(Format.KNOCKOUT), count))).toEqual([false, true]);
  expect([8, 129].map((count) => becomesSolo(withSettings(Format.SWISS), count))).toEqual([true, false]);
});
