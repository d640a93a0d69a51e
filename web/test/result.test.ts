import { create } from "@bufbuild/protobuf";
import { beforeEach, expect, test, vi } from "vitest";
import { isKnockout } from "../src/archive/knockout";
import { Knockout, RoundEnd, SheetLineSchema } from "../src/gen/kozel/v1/round_pb";
import { Ending, OutcomeSchema, Stopper } from "../src/gen/kozel/v1/table_pb";
import { sideClass } from "../src/match/names";
import { headlineOf } from "../src/match/outcome";
import { roundSentence } from "../src/match/roundSentence";
import { messages as en } from "../src/messages/en/messages";
import { messages as kk } from "../src/messages/kk/messages";
import { messages as ru } from "../src/messages/ru/messages";

let spoken = en;
vi.mock("../src/messages/language", () => ({ words: () => spoken }));
beforeEach(() => {
  spoken = en;
});

const PAIRS = { variant: "kozel", players: 4, pairs: true, threshold: 13, target: 101 };
const THREE = { ...PAIRS, players: 3, pairs: false };
const SEA = { ...PAIRS, variant: "sea", threshold: 25, target: 125 };

function seating(rules, yourSeat) {
  const seats = ["Алия", "Ерлан", "Вера", "Серик"].map((name) => ({ player: { name } }));
  return { rules, yourSeat, seats: seats.slice(0, rules.players) };
}

function sentence(fields, rules, yourSeat, language = en) {
  spoken = language;
  const line = create(SheetLineSchema, { end: RoundEnd.OUT, ...fields });
  return roundSentence(seating(rules, yourSeat), line).join(" ");
}

const WENT_OUT = { sides: [{ won: true }, { charge: 23, written: 23 }] };

test.each([
  [0, en, "We win the round: they write down 23."],
  [3, en, "They win the round: we write down 23."],
  [undefined, en, "Алия and Вера win the round: Ерлан and Серик write down 23."],
  [2, ru, "Кон за нами: они пишут 23."],
  [1, ru, "Кон за ними: мы пишем 23."],
  [undefined, ru, "Кон берут Алия и Вера: Ерлан и Серик пишут 23."],
  [0, kk, "Кезеңді біз ұттық: оларға 23 жазылды."],
  [1, kk, "Кезеңді олар ұтты: бізге 23 жазылды."],
])("going out, as seat %s reads it", (seat, language, expected) => {
  expect(sentence(WENT_OUT, PAIRS, seat, language)).toBe(expected);
});

test("Osel is told as Kozel is", () => {
  expect(sentence(WENT_OUT, { ...PAIRS, variant: "osel" }, 0)).toBe("We win the round: they write down 23.");
});

test.each([
  [{ charge: 16, written: 16 }, "16"],
  [{ charge: 16, eggs: 36, written: 52 }, "52 with the eggs"],
  [{ charge: 16, written: 36 }, "36 with what was hanging"],
  [{ charge: 16, eggs: 36, written: 72 }, "72 with the eggs and what was hanging"],
])("a fish says why more is written than was held", (loser, written) => {
  expect(sentence({ end: RoundEnd.FISH, sides: [loser, { won: true }] }, PAIRS, 0)).toBe(
    `Fish! They win the round: we write down ${written}.`,
  );
});

test("a tied fish has no winner, and makes eggs unless the table has none", () => {
  const tie = { end: RoundEnd.EGGS, sides: [{ worth: 8 }, { worth: 8 }] };
  const eggs = { ...tie, before: { eggs: 30 }, after: { eggs: 46 } };
  expect(sentence(eggs, PAIRS, 0)).toBe("Fish! A tie: the eggs now hold 46.");
  expect(sentence(tie, PAIRS, 0, ru)).toBe("Рыба! Поровну: никто не пишет.");
});

test("points that hang are not called written, and the figure is all that now hangs", () => {
  const line = { sides: [{ won: true }, { charge: 11, hung: 11 }], after: { hanging: [0, 20] } };
  expect(sentence(line, PAIRS, 0)).toBe("We win the round: they write nothing yet (20 hanging).");
});

test("each for themselves, the reader comes first, and a name takes the present tense", () => {
  const line = {
    sides: [{ won: true }, { charge: 5, hung: 5 }, { charge: 20, written: 20 }],
    after: { hanging: [0, 5, 0] },
  };
  expect(sentence(line, THREE, 2, ru)).toBe("Кон берёт Алия: вы пишете 20, Ерлан пока не пишет (висит 5).");
  expect(sentence(line, THREE, 0, ru)).toBe("Кон за вами: Ерлан пока не пишет (висит 5), Вера пишет 20.");
});

test("two may share a fish", () => {
  const line = { end: RoundEnd.FISH, sides: [{ won: true }, { won: true }, { charge: 20, written: 20 }] };
  expect(sentence(line, THREE, 2)).toBe("Fish! Алия and Ерлан win the round: you write down 20.");
});

test.each([
  [[{ won: true, charge: 27, written: 27 }, {}], "we write down 27."],
  [[{ won: true, charge: 27 }, { wiped: 60 }], "they drop from 60 to 0."],
  [[{ won: true, charge: 9, eggs: 10 }, {}], "19 is under 25, so nothing is written."],
])("in Sea Kozel the winner writes, wipes, or gains too little", (sides, expected) => {
  expect(sentence({ sides }, SEA, 0)).toBe(`We win the round: ${expected}`);
});

test.each([
  [Knockout.BALD, "going out with 0-0 is the bald goat, which"],
  [Knockout.STAKE_WON, "a win on the stake"],
  [Knockout.STAKE_LOST, "a loss on the stake with 31 in hand"],
  [Knockout.SIX, "going out with 6-6 against 31 in hand"],
])("knockout %i says why", (knockout, why) => {
  expect(sentence({ knockout, sides: [{ won: true, worth: 4 }, { worth: 31 }] }, SEA, 1)).toBe(
    `They win the round: ${why} ends the match.`,
  );
});

const LOST_BY_1 = { ending: Ending.PLAYED_OUT, goats: [1] };
const AWARDED_TO_0 = { ending: Ending.ABANDONED, stoppedBy: Stopper.TOURNAMENT, awardedTo: 0 };

test.each([
  ["a winner", LOST_BY_1, PAIRS, 2, ["win", "We win!", [0, 2]]],
  ["a goat", LOST_BY_1, PAIRS, 3, ["loss", "We are the goats", [1, 3]]],
  ["a spectator", LOST_BY_1, PAIRS, undefined, ["win", "Алия and Вера win", [0, 2]]],
  ["one who resigned", { ending: Ending.RESIGNED, goats: [1] }, THREE, 1, ["loss", "You are the goat", [1]]],
  ["one of three who is no goat", LOST_BY_1, THREE, 2, ["win", "You win!", [2]]],
  ["a pair that is awarded the game", AWARDED_TO_0, PAIRS, 0, ["win", undefined, [0, 2]]],
  ["its opponents, who are no goats", AWARDED_TO_0, PAIRS, 1, ["neutral", undefined, [0, 2]]],
  ["a player of an abandoned match", { ending: Ending.ABANDONED }, PAIRS, 0, ["neutral", undefined, []]],
  ["its spectator", { ending: Ending.ABANDONED }, PAIRS, undefined, ["neutral", undefined, []]],
])("a match's end, for %s", (_, outcome, rules, seat, expected) => {
  const { mood, title, seats } = headlineOf(seating(rules, seat), create(OutcomeSchema, outcome));
  expect([mood, title, seats]).toEqual(expected);
});

test("a knockout is a match played out short of the target", () => {
  const resigned = { ending: Ending.RESIGNED };
  expect(isKnockout(SEA, LOST_BY_1, [0, 40])).toBe(true);
  expect(isKnockout(SEA, LOST_BY_1, [125, 0])).toBe(false);
  expect(isKnockout(SEA, resigned, [0, 40])).toBe(false);
});

test("the reader's side has the same colour in every seat", () => {
  expect([0, 1, 2, 3].map((seat) => sideClass(seating(PAIRS, seat), seat % 2))).toEqual(
    Array(4).fill("side-0"),
  );
  expect(sideClass(seating(PAIRS, 1), 0)).toBe("side-1");
});
