import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { describe, expect, test } from "vitest";
import { readMove } from "../src/game/notation";
import { CommandSchema, CountdownSchema, TableViewSchema, UpdateSchema } from "../src/gen/kozel/v1/table_pb";
import { afterStep } from "../src/match/position";
import { applyUpdate } from "../src/match/view";
import { formatClock } from "../src/messages/duration";
import { forResending } from "../src/table/pendingCommands";
import { timeLeft } from "../src/table/time";

const viewAt = (epoch: number, step: number, ...moves: string[]) =>
  create(TableViewSchema, {
    version: { epoch, step, revision: step },
    seats: [{ connected: true }, {}],
    rounds: [{ number: 1, moves: moves.map(readMove) }],
    hand: { tiles: ["1-2"] },
  });

describe("an update", () => {
  const view = viewAt(1, 2, "0 1-1");
  const next = (fields: MessageInitShape<typeof UpdateSchema>) =>
    applyUpdate(view, create(UpdateSchema, { version: { epoch: 1, step: 3, revision: 3 }, ...fields }));

  test("adds a move, keeps what it does not name, and leaves the old view alone", () => {
    expect(next({ move: readMove("1 R:1-4") })).toEqual(viewAt(1, 3, "0 1-1", "1 R:1-4"));
    expect(view).toEqual(viewAt(1, 2, "0 1-1"));
  });

  test("puts a move and a showdown in the round that it opens", () => {
    const after = next({
      newRound: { number: 2 },
      move: readMove("1 2-2"),
      showdown: { line: { after: { eggs: 30 } } },
    });
    expect(after.rounds.map((round) => [round.moves.length, !!round.showdown])).toEqual([
      [1, false],
      [1, true],
    ]);
    expect(after.standing.eggs).toBe(30);
  });

  test("may empty the hand", () => {
    expect(next({ hand: {} }).hand.tiles).toEqual([]);
  });

  test("does not apply over a gap, or across epochs", () => {
    expect(next({ version: { epoch: 1, step: 3, revision: 4 } })).toBeUndefined();
    expect(next({ version: { epoch: 2, step: 3, revision: 3 } })).toBeUndefined();
  });
});

describe("a move sent again", () => {
  const madeIn = viewAt(1, 2, "0 1-1");
  const command = create(CommandSchema, { id: "a", version: madeIn.version });
  const epochIn = (view: typeof madeIn) => forResending({ command, madeIn }, view).version.epoch;

  test("takes the new epoch if the position is the same", () => {
    expect(epochIn(viewAt(2, 2, "0 1-1"))).toBe(2);
  });

  test("keeps its version if the table has moved on, or reached the same step another way", () => {
    expect(epochIn(viewAt(2, 3, "0 1-1", "1 knock"))).toBe(1);
    expect(epochIn(viewAt(2, 2, "0 2-2"))).toBe(1);
  });
});

test("the reserve runs only after the turn's time", () => {
  const countdown = create(CountdownSchema, { ms: 30_000, reserveMs: 60_000 });
  expect([-5000, 500, 45_000, 99_000].map((elapsed) => timeLeft(countdown, elapsed))).toEqual([
    { turn: 30, reserve: 60 },
    { turn: 30, reserve: 60 },
    { turn: 0, reserve: 45 },
    { turn: 0, reserve: 0 },
  ]);
  expect(formatClock(65)).toBe("1:05");
});

test("a replay steps across rounds, and stops at the match's ends", () => {
  const rounds = [...viewAt(1, 1, "0 1-1", "1 knock").rounds, ...viewAt(1, 1, "0 2-2").rounds];
  expect(afterStep({ round: 0, move: 0 }, "back", rounds)).toEqual({ round: 0, move: 0 });
  expect(afterStep({ round: 0, move: 0 }, "last", rounds)).toEqual({ round: 0, move: 2 });
  expect(afterStep({ round: 0, move: 2 }, "forward", rounds)).toEqual({ round: 1, move: 0 });
  expect(afterStep({ round: 1, move: 0 }, "back", rounds)).toEqual({ round: 0, move: 2 });
  expect(afterStep({ round: 1, move: 1 }, "forward", rounds)).toEqual({ round: 1, move: 1 });
});
