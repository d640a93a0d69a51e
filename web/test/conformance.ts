import { readdirSync, readFileSync } from "node:fs";
import { create } from "@bufbuild/protobuf";
import { hexToBytes } from "@noble/hashes/utils.js";
import { afterMoves } from "../src/game/hands";
import { readMove } from "../src/game/notation";
import { lowerFirst } from "../src/game/tile";
import { Ending, type TableView, TableViewSchema } from "../src/gen/kozel/v1/table_pb";

// The engine's conformance records, as the views that a server would send of them.

const FOLDER = new URL("../../tests/engine/conformance/", import.meta.url);

interface Case {
  record: {
    rules: { variant?: string; redeal?: boolean };
    shuffle?: { commitment: string; entropy: string[] };
    rounds: { reveal: string; hands: string[][]; boneyard?: string[]; moves: string[] }[];
  };
  expect: { ok: boolean; error?: { code: string; round: number } };
}

export const CASES: Case[] = readdirSync(FOLDER)
  .filter((name) => name.endsWith(".jsonl"))
  .flatMap((name) => readFileSync(new URL(name, FOLDER), "utf8").trim().split("\n"))
  .map((line) => JSON.parse(line));

export function viewOf({ record: { rules, shuffle, rounds } }: Case): TableView {
  return create(TableViewSchema, {
    rules: { variant: rules.variant ?? "kozel", redeal: rules.redeal ?? true },
    seats: rounds[0]?.hands.map(() => ({ player: {} })),
    shuffle: shuffle && {
      commitment: hexToBytes(shuffle.commitment),
      entropy: shuffle.entropy.map(hexToBytes),
    },
    outcome: { ending: Ending.PLAYED_OUT },
    rounds: rounds.map((round, index) => {
      const deal = { hands: round.hands.map((hand) => hand.map(lowerFirst)), boneyard: round.boneyard ?? [] };
      const moves = round.moves.map(readMove);
      const showdown = {
        reveal: hexToBytes(round.reveal ?? ""),
        dealt: deal.hands.map((tiles) => ({ tiles })),
        boneyard: deal.boneyard,
        left: afterMoves(deal, moves).hands.map((tiles) => ({ tiles })),
      };
      return { number: index + 1, moves, showdown };
    }),
  });
}
