import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { create, type JsonObject } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { SETTINGS, settingByProtoName } from "../src/game/settings";
import { Knockout, RoundEnd, StandingSchema } from "../src/gen/kozel/v1/round_pb";
import { RulesSchema } from "../src/gen/kozel/v1/rules_pb";
import { SheetRoundSchema } from "../src/gen/kozel/v1/score_sheet_pb";
import { afterKey, faultIn, type Key, pipsTyped, sidesThatMayStake } from "../src/score/roundForm";
import { tallyOf } from "../src/score/scoring";
import { conflictIn, KOZEL, PRESETS } from "../src/score/usualRules";

const ROOT = join(import.meta.dirname, "../..");

interface Sheet {
  rules: JsonObject;
  rounds: JsonObject[];
  lines: JsonObject[];
  goats: number[];
}

interface Case {
  /** As the engine has it, up to the file's first fault. */
  sheet: Sheet | null;
  /** The file's own rules, and its expected answer. */
  rules: JsonObject;
  expect: { ok: boolean; goats: number[]; rounds: JsonObject[]; error?: { code: string; round: number } };
}

const ENGINE: { files: Case[]; random: { sheet: Sheet }[]; usual: JsonObject[] } = JSON.parse(
  execFileSync(join(ROOT, ".venv/bin/python"), ["-m", "tests.score_sheets.engine_matches"], {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  }),
);

/** Turns the engine's names into the protos', and leaves out what is absent or only a type's name. */
function plain(value: unknown) {
  const text = JSON.stringify(value, (key, inner) =>
    key === "$typeName" ? undefined : (inner ?? undefined),
  );
  return JSON.parse(text.replace(/_([a-z])(?=\w*":)/g, (_, letter) => letter.toUpperCase()));
}

/** Enters a match round by round, saying only what the form asks, and checks each line against the engine's. */
function enter(sheet: Sheet) {
  const rules = create(RulesSchema, plain(sheet.rules));
  const start = sheet.lines[0] && create(StandingSchema, plain(sheet.lines[0].before));
  const rounds = sheet.rounds.map((round) => create(SheetRoundSchema, plain(round)));
  for (const [index, round] of rounds.entries()) {
    expect(faultIn(rules, round)).toBeUndefined();
    const before = tallyOf(rules, rounds.slice(0, index), start);
    // A file may begin in the middle of a match, which a sheet does not.
    const isAsked = index === 0 || sidesThatMayStake(rules, before).includes(round.choseSix);
    if (!isAsked) round.choseSix = undefined;
  }
  const tally = tallyOf(rules, rounds, start);
  const lines = tally.lines.map(({ end, knockout, worth: _, ...line }) => ({
    ...line,
    end: RoundEnd[end],
    knockout: Knockout[knockout],
  }));
  const engines = sheet.lines.map((line, index) => {
    const { sides, ...rest } = plain(line);
    const isUncounted = (side: number) => side === rounds[index].wentOut;
    return {
      ...rest,
      sides: sides.map((entry, side) => (isUncounted(side) ? { ...entry, worth: 0 } : entry)),
    };
  });
  expect(plain(lines)).toEqual(engines);
  expect(tally.goats).toEqual(sheet.goats);
  return tally;
}

function isOffered(name: string, value: unknown): boolean {
  const offered = SETTINGS[settingByProtoName(name)] ?? [];
  if (Array.isArray(offered)) return offered.includes(value);
  return Number.isInteger(value) && value >= offered.min && value <= offered.max;
}

test("every conformance file is compared", () => {
  expect(ENGINE.files).toHaveLength(159);
});

test.each(ENGINE.files.map((file, index) => [index, file] as const))(
  "the sheet agrees with conformance file %i",
  (_, { sheet, rules, expect: expected }) => {
    if (!sheet) {
      const chosen = { ...KOZEL, pairs: (rules.players ?? 4) === 4, ...plain(rules) };
      expect(expected.error?.code).toBe("bad_rules");
      expect(
        Object.entries(rules).every(([name, value]) => isOffered(name, value)) && !conflictIn(chosen),
      ).toBe(false);
      return;
    }
    expect(conflictIn(create(RulesSchema, plain(sheet.rules)))).toBeUndefined();
    const { lines, goats } = enter(sheet);
    if (expected.error) {
      if (expected.error.code === "match_over") expect(goats).not.toEqual([]);
      return;
    }
    expect(goats).toEqual(expected.goats);
    expect(
      lines.map(({ end, after }) => [RoundEnd[end].toLowerCase(), after.score, after.hanging, after.eggs]),
    ).toEqual(expected.rounds.map(({ end, score, hanging, eggs }) => [end, score, hanging, eggs]));
  },
);

test("the sheet agrees with the engine under random settings, through every kind of ending", () => {
  const lines = ENGINE.random.flatMap(({ sheet }) => enter(sheet).lines);
  expect(new Set(lines.map(({ knockout }) => knockout)).size).toBe(5);
  expect(new Set(lines.map(({ end }) => end)).size).toBe(3);
});

test("the usual rules are the engine's", () => {
  expect(plain(PRESETS.map(({ rules }) => rules))).toEqual(plain(ENGINE.usual));
});

test("rounds after the end of the match count for nothing", () => {
  const round = create(SheetRoundSchema, { wentOut: 0, held: [{}, { pips: 60 }] });
  expect(tallyOf(KOZEL, [round, round, round]).standing.score).toEqual([0, 120]);
});

test.each([
  ["17+23", "17+23", 40],
  ["+7++2+", "7+2+", 9],
  ["007", "7", 7],
  ["12345", "123", 123],
  ["12<<<5", "5", 5],
])("the keys %s give %s", (keys, shown, pips) => {
  const typed = [...keys].reduce((typed, key) => afterKey(typed, (key === "<" ? "back" : key) as Key), "");
  expect([typed, pipsTyped(typed)]).toEqual([shown, pips]);
});

test.each([
  [{ wentOut: 0, held: [{}, {}] }, "empty"],
  [{ held: [{ pips: 100 }, { pips: 69 }] }, "tooManyPips"],
  [{ held: [{ loneSix: true }, { loneSix: true }] }, "tileTwice"],
  [{ wentOut: 0, outWithBlank: true, held: [{}, { loneBlank: true }] }, "tileTwice"],
  [{ wentOut: 0, held: [{}, { pips: 3, loneBlank: true, loneSix: true }] }, "notAlone"],
])("%j cannot have been", (round, fault) => {
  expect(faultIn(KOZEL, create(SheetRoundSchema, round))).toBe(fault);
});
