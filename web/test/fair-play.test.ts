import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { Mover } from "../src/gen/kozel/v1/round_pb";
import { TableViewSchema } from "../src/gen/kozel/v1/table_pb";
import { hasFaded, oneIn, rarityOf, verdictOf } from "../src/moderation/verdict";
import { START } from "../src/review/place";
import { movesOnShow, obstacleTo, reportableSeats, takesReports } from "../src/review/reportable";

test("the odds are rounded in the pair's favour, and end at a billion", () => {
  expect([1, 0.6, 0.0099, 1 / 19_999, 3e-7, 1e-30, 0].map(oneIn)).toEqual([1, 1, 100, 1e4, 3e6, 1e9, 1e9]);
  expect([1, 0.01, 0].map(rarityOf)).toEqual([0, 2, 9]);
});

test("a short record clears nobody, and only the server flags", () => {
  const long = { flagged: false, p: 0.5, matches: 40, moves: 250 };
  const changes = [
    {},
    { matches: 19 },
    { moves: 59 },
    { matches: 0 },
    { matches: 5, p: 1e-9 },
    { flagged: true },
  ];
  expect(changes.map((change) => verdictOf({ ...long, ...change }))).toEqual([
    "usual",
    "tooFew",
    "tooFew",
    "none",
    "unusual",
    "flagged",
  ]);
});

test("a flagged record that has sunk under the line again is said to have", () => {
  expect([1e-5, 1e-3].map((p) => hasFaded({ flagged: true, p }))).toEqual([false, true]);
  expect(hasFaded({ flagged: false, p: 1 })).toBe(false);
});

const view = create(TableViewSchema, {
  tableId: "match",
  yourSeat: 0,
  seats: ["Me", "Other", "", "Fourth"].map((name, seat) => ({ player: { id: `${seat}`, name } })),
  rounds: [{ moves: [{}, {}] }],
});

test("only a move that another player chose, who still has an account, can be reported", () => {
  expect(reportableSeats(view)).toEqual([1, 3]);
  expect([0, 1, 2].map((seat) => obstacleTo(view, { seat, by: Mover.PLAYER }))).toEqual([
    "yours",
    undefined,
    "deleted",
  ]);
  expect(
    [Mover.BOT, Mover.FALLBACK, Mover.TIMEOUT, Mover.FORCED].map((by) => obstacleTo(view, { seat: 1, by })),
  ).toEqual(["bot", "bot", "automatic", "automatic"]);
  expect([view, { ...view, practice: true }, { ...view, tableId: "" }].map(takesReports)).toEqual([
    true,
    false,
    false,
  ]);
});

test("a replay offers the move just made, and a review the one that it judges too", () => {
  const at = (section: typeof START.section) =>
    [0, 1, 2].map((move) => movesOnShow(view, { ...START, section, move }));
  expect(at("replay")).toEqual([[], [1], [2]]);
  expect(at("review")).toEqual([[1], [1, 2], [2]]);
  expect(at("mistake")).toEqual([[1], [2], []]);
});
