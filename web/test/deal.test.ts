import { create } from "@bufbuild/protobuf";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { describe, expect, test } from "vitest";
import { checkDeals } from "../src/deal/check";
import { observe, type Witness } from "../src/deal/witness";
import { ActionKind } from "../src/gen/kozel/v1/round_pb";
import {
  CopiedPartSchema,
  HandSchema,
  Phase,
  type TableView,
  TableViewSchema,
} from "../src/gen/kozel/v1/table_pb";
import { CASES, viewOf } from "./conformance";

const shuffled = CASES.filter((each) => each.record.shuffle);
const honest = shuffled.filter((each) => each.expect.ok).map(viewOf);

test("every sound record's deals follow from its shuffle", () => {
  expect(honest.length).toBeGreaterThan(50);
  for (const view of honest) {
    expect(checkDeals(view, undefined)).toEqual({ kind: "consistent", rounds: view.rounds.length });
  }
});

test("a record with a bad shuffle raises the alarm in the round that the referee names", () => {
  const forged = shuffled.filter((each) => each.expect.error?.code === "bad_shuffle");
  expect(forged.length).toBeGreaterThan(3);
  for (const each of forged) {
    expect(checkDeals(viewOf(each), undefined)).toMatchObject({
      kind: "alarm",
      round: each.expect.error.round,
    });
  }
});

describe("a device that took part in the shuffle", () => {
  const draws = (view: TableView) =>
    view.rounds[0].moves.filter((move) => move.action.kind === ActionKind.DRAW);
  const match = honest.find(
    (view) => view.rounds.length > 2 && view.shuffle.entropy[0].length > 0 && draws(view)[0]?.seat === 0,
  );
  const { dealt, boneyard } = match.rounds[0].showdown;
  const witness: Witness = {
    commitment: bytesToHex(match.shuffle.commitment),
    seat: 0,
    redeal: match.rules.redeal,
    ours: bytesToHex(match.shuffle.entropy[0]),
    entropy: match.shuffle.entropy.map(bytesToHex),
    shown: { 1: [...dealt[0].tiles, boneyard[0]] },
  };

  test("finds an honest match fair, drawn tiles and all", () => {
    expect(checkDeals(match, witness)).toEqual({ kind: "fair", rounds: match.rounds.length });
  });

  test("is not put off by a claim that the match was copied, which has no shuffle to check", () => {
    const copy = { ...match, shuffle: undefined, copied: create(CopiedPartSchema, { round: 1 }) };
    expect(checkDeals(copy, undefined)).toEqual({ kind: "copied" });
    expect(checkDeals(copy, witness)).toMatchObject({ kind: "alarm", fault: "commitment" });
  });

  test("waits while the first round is in play", () => {
    const view = { ...match, outcome: undefined, rounds: [{ ...match.rounds[0], showdown: undefined }] };
    expect(checkDeals(view, witness)).toEqual({ kind: "waiting" });
  });

  test.each<[string, string, (view: TableView) => unknown]>([
    ["another commitment", "commitment", (view) => view.shuffle.commitment.reverse()],
    ["no shuffle at all", "commitment", (view) => Object.assign(view, { shuffle: undefined })],
    [
      "another seat's randomness changed",
      "entropy",
      (view) => view.shuffle.entropy.splice(1, 1, hexToBytes("00")),
    ],
    ["a link that is not of the chain", "reveal", (view) => view.rounds[1].showdown.reveal.reverse()],
    ["a round never revealed", "reveal", (view) => Object.assign(view.rounds[1], { showdown: undefined })],
    ["randomness for a seat with no player", "bot", (view) => view.seats.map((seat) => delete seat.player)],
    ["a round left out", "reveal", (view) => view.rounds.splice(1, 1)],
    ["hands swapped", "deal", (view) => view.rounds[0].showdown.dealt.reverse()],
    ["a stacked boneyard", "deal", (view) => view.rounds[0].showdown.boneyard.reverse()],
    [
      "a tile hidden at the showdown",
      "deal",
      (view) => view.rounds[0].showdown.left.map(({ tiles }) => tiles.pop()),
    ],
    [
      "a tile laid from another hand",
      "deal",
      (view) =>
        Object.assign(view.rounds[0].moves[0], {
          seat: (view.rounds[0].moves[0].seat + 1) % view.seats.length,
        }),
    ],
  ])("catches %s", (_, fault, cheat) => {
    const view = structuredClone(match);
    cheat(view);
    expect(checkDeals(view, witness)).toMatchObject({ kind: "alarm", fault });
  });

  test("catches its own randomness being left out", () => {
    expect(checkDeals(match, { ...witness, owed: "ff" })).toMatchObject({ fault: "left out" });
  });

  test("is content with the part that another of its tabs gave", () => {
    expect(checkDeals(match, { ...witness, ours: "ff", owed: witness.ours }).kind).toBe("fair");
  });

  test("claims less, with no alarm, if its part was refused as too late", () => {
    expect(checkDeals(match, { ...witness, ours: "ff" }).kind).toBe("consistent");
  });

  test("catches having been shown another seat's tile", () => {
    const shown = { 1: [dealt[1].tiles[0]] };
    expect(checkDeals(match, { ...witness, shown })).toEqual({ kind: "alarm", fault: "hand", round: 1 });
  });

  test("keeps an alarm though the view is put right", () => {
    expect(checkDeals(match, { ...witness, alarm: { fault: "deal", round: 2 } }).kind).toBe("alarm");
  });
});

describe("the witness", () => {
  const table = (commitment: string, phase: Phase, ready = false) =>
    create(TableViewSchema, {
      shuffle: { commitment: hexToBytes(commitment) },
      yourSeat: 0,
      seats: [{ ready }, {}],
      status: { phase },
      rounds: phase === Phase.PLAYING ? [{ number: 1 }] : [],
    });

  test("makes its bytes once, and keeps them and the first commitment", () => {
    const first = observe(undefined, table("aa", Phase.SHUFFLING));
    expect(first.ours).toHaveLength(64);
    expect(observe(first, table("bb", Phase.SHUFFLING))).toEqual(first);
  });

  test("has no bytes if it came after the shuffle, or after another device", () => {
    expect(observe(undefined, table("aa", Phase.PLAYING)).ours).toBeUndefined();
    expect(observe(undefined, table("aa", Phase.SHUFFLING, true)).ours).toBeUndefined();
  });

  test("does not take another seat's hand for its own", () => {
    const view = table("aa", Phase.PLAYING);
    const theirs = create(HandSchema, { tiles: ["0-1"] });
    expect(observe(observe(undefined, view), { ...view, yourSeat: 1 }, theirs).shown).toEqual({ 1: [] });
  });

  test("remembers every tile that it was shown in a round", () => {
    const view = table("aa", Phase.PLAYING);
    const before = observe(undefined, view, create(HandSchema, { tiles: ["0-1", "2-2"] }));
    const after = observe(before, view, create(HandSchema, { tiles: ["2-2", "5-6"] }));
    expect(after.shown).toEqual({ 1: ["0-1", "2-2", "5-6"] });
  });
});
