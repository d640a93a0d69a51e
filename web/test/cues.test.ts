import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { readMove } from "../src/game/notation";
import { ActionKind, Mover, RoundEnd } from "../src/gen/kozel/v1/round_pb";
import { TableViewSchema } from "../src/gen/kozel/v1/table_pb";
import { cuesBetween } from "../src/table/cues";
import { bookmarkOf, missedSince } from "../src/table/missed";

/** Seat 0's view. A round is its moves, and "fish" ends it. */
function view(rounds: string[], more = {}) {
  const made = rounds.map((round) => round.split(", ").filter((move) => move && move !== "fish"));
  return create(TableViewSchema, {
    yourSeat: 0,
    version: { step: made.flat().length },
    rounds: rounds.map((round, index) => ({
      number: index + 1,
      moves: made[index].map((move) => ({ ...readMove(move), by: Mover.PLAYER })),
      showdown: round.endsWith("fish") ? { line: { end: RoundEnd.FISH } } : undefined,
    })),
    ...more,
  });
}

const toDo = (kind: ActionKind) => ({ hand: { legal: [{ kind }] } });

test("another's tile slaps, and then the turn is called", () => {
  expect(cuesBetween(view([""]), view(["3 1-1"], toDo(ActionKind.LAY)))).toEqual(["slap", "turn"]);
});

test("our own move is not heard twice, and a forced knock calls nobody", () => {
  expect(cuesBetween(view([""]), view(["0 1-1"]))).toEqual([]);
  expect(cuesBetween(view([""]), view(["3 1-1"], toDo(ActionKind.KNOCK)))).toEqual(["slap"]);
});

test("the same position after a reconnection is silent", () => {
  const same = view(["3 1-1, fish"], toDo(ActionKind.LAY));
  expect(cuesBetween(same, same)).toEqual([]);
});

test("a fish that ends the match brings out the goats", () => {
  const after = view(["3 1-1, 1 R:1-2, fish"], { outcome: { goats: [0] } });
  expect(cuesBetween(view(["3 1-1"]), after)).toEqual(["slap", "fish", "goats"]);
});

test.each([
  ["one move", ["3 1-1"], ["3 1-1, 0 R:1-2"], undefined],
  ["two moves", ["3 1-1"], ["3 1-1, 0 R:1-2, 1 R:2-3"], [0, 2]],
  ["an end that is still on show", ["3 1-1"], ["3 1-1, 0 R:1-2, 1 R:2-3, fish"], undefined],
  ["an end that is not", ["3 1-1"], ["3 1-1, 0 R:1-2, fish", ""], [1, 0]],
  ["a deal after an end that was seen", ["3 1-1, fish"], ["3 1-1, fish", ""], undefined],
])("what is missed of %s", (_, seen, now, counts) => {
  const missed = missedSince(bookmarkOf(view(seen)), view(now));
  expect(missed && [missed.ended.length, missed.moves.length]).toEqual(counts);
});
