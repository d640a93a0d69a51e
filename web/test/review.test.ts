import { create } from "@bufbuild/protobuf";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { tilesOf } from "../src/game/hands";
import { readMove } from "../src/game/notation";
import { ChoiceSchema, ReasonKind, ReasonSchema, RoundReviewSchema } from "../src/gen/kozel/v1/review_pb";
import { Mover } from "../src/gen/kozel/v1/round_pb";
import { TableViewSchema } from "../src/gen/kozel/v1/table_pb";
import { LANGUAGES } from "../src/messages/catalogue";
import { hiddenAt, situationAt } from "../src/position/replayed";
import { knockedOn, rewound, type Situation, sameMove, tileCount } from "../src/position/situation";
import { describeReason, howOften, percent } from "../src/position/wording";
import { isLoweredOnlyBySlips } from "../src/progress/percent";
import { resultOf } from "../src/review/attempt";
import { merged, mistakesIn } from "../src/review/mistakes";
import { linkTo, placeOf } from "../src/review/place";
import { CASES, viewOf } from "./conformance";

const spoken = vi.hoisted(() => ({ words: {}, pageWords: {} }));
vi.mock("../src/messages/language", () => ({
  words: () => spoken.words,
  pageWords: () => spoken.pageWords,
}));

async function speak(code: keyof typeof LANGUAGES) {
  spoken.words = (await LANGUAGES[code].messages()).messages;
  spoken.pageWords = (await LANGUAGES[code].pages()).pages;
}

const action = (text: string) => readMove(`0 ${text}`).action;

function situation(moves: string[], variant = "kozel"): Situation {
  const { rules, seats } = create(TableViewSchema, {
    rules: { variant, players: 4, pairs: true },
    seats: [{}, {}, {}, {}],
  });
  return { rules, seats, yourSeat: 0, moves: moves.map(readMove), hand: [] };
}

describe("a seat's view of a finished match", () => {
  const views = CASES.filter((one) => one.expect.ok && one.record.rounds.length > 0)
    .filter((_, index) => index % 5 === 0)
    .map(viewOf);

  test("has its own hand, the right counts and the next mover, at every move and going back", () => {
    let draws = 0;
    for (const view of views) {
      const { moves } = view.rounds[0];
      const end = situationAt(view, { round: 0, move: moves.length }, 1);
      draws += end.drawn.length;
      for (const [move, next] of moves.entries()) {
        const seen = situationAt(view, { round: 0, move }, 1);
        const { hands } = hiddenAt(view, { round: 0, move });
        expect(hands[seen.turn]).toEqual(expect.arrayContaining(tilesOf(next.action)));
        expect(hands.map((_, seat) => tileCount(seen, seat))).toEqual(hands.map((hand) => hand.length));
        const back = rewound(end, move);
        expect([[...back.hand].sort(), back.turn]).toEqual([[...hands[1]].sort(), next.seat]);
      }
    }
    expect(draws).toBeGreaterThan(0);
  });

  test("names no tile that is in another hand or in the boneyard", () => {
    for (const view of views) {
      const at = { round: 0, move: view.rounds[0].moves.length >> 1 };
      const { hands, boneyard } = hiddenAt(view, at);
      const seen = JSON.stringify(situationAt(view, at, 0));
      expect([...hands.slice(1).flat(), ...boneyard].filter((tile) => seen.includes(tile))).toEqual([]);
    }
  });
});

test("a knock tells the suits that were open, and not a closed end's", () => {
  const osel = situation(["0 1-1", "1 L:1-4", "2 L:4-4!", "3 R:1-5", "0 knock"], "osel");
  expect([0, 1].map((seat) => knockedOn(osel, seat))).toEqual([[1, 5], []]);
});

test.each([
  [["0 1-1"], "kozel", "L:1-4", "R:1-4", true],
  [["0 1-4"], "kozel", "L:1-1 R:4-4", "R:4-4 L:1-1", true],
  [["0 1-2", "1 R:2-4"], "kozel", "L:1-4", "R:1-4", false],
  [["0 1-4"], "osel", "L:1-1 R:4-4", "R:4-4 L:1-1", false],
  [["0 1-4"], "osel", "L:1-1", "L:1-1!", false],
])("after %s in %s, whether %s and %s are one move", (moves, variant, a, b, same) => {
  expect(sameMove(action(a), action(b), situation(moves, variant))).toBe(same);
});

test("a try counts if it is no mistake, on any end of the suit", () => {
  const candidates = [
    { action: action("L:1-2") },
    { action: action("L:1-3") },
    { action: action("L:1-4"), mistake: true, played: true },
    { action: action("L:1-5"), mistake: true },
  ];
  const choice = create(ChoiceSchema, { candidates });
  const results = [2, 3, 4, 5].map((suit) => resultOf(action(`R:1-${suit}`), choice, situation(["0 1-1"])));
  expect(results).toEqual(["found", "foundAsGood", "asPlayed", "notThat"]);
});

const view = create(TableViewSchema, {
  tableId: "abc",
  seats: [{}, {}],
  rounds: [
    { moves: [readMove("0 1-1"), { ...readMove("1 L:1-2"), by: Mover.COPIED }] },
    { moves: ["1 1-1", "0 L:1-2", "1 R:1-3"].map(readMove) },
  ],
});

test("a mistake is its maker's, at the position before it, and a copied move is nobody's", () => {
  const mistakes = [{ move: 1, better: action("L:1-6") }];
  const reviews = [1, 2].map((number) => create(RoundReviewSchema, { number, mistakes }));
  expect(mistakesIn(view, reviews)).toMatchObject([
    { round: 1, move: 1, seat: 0, played: action("L:1-2"), better: action("L:1-6"), choice: undefined },
  ]);
});

test("a round's review gives way only to one that is no older", () => {
  const rounds = (...versions: number[]) =>
    versions.map((version, index) => create(RoundReviewSchema, { number: index + 1, version }));
  expect(merged(rounds(1, 0), rounds(0, 1, 0))).toEqual(rounds(1, 1, 0));
});

test.each([
  ["", 1, "?seat=1"],
  ["", undefined, "?hands=open"],
  ["/review", undefined, "/review"],
  ["/2/1?seat=0", 1, "/2/1?seat=0"],
  ["/try/2/1?seat=1&hands=open.", undefined, "/try/2/1?seat=1&hands=open"],
  ["/mistake/9/99?seat=1.", 0, "/mistake/2/3?seat=1"],
  ["/0/x?seat=2", 0, "?seat=0"],
])("the address %j, for the reader in seat %s, is %j", (given, yourSeat, written) => {
  const place = placeOf(new URL(`http://site/matches/abc${given}`), { ...view, yourSeat });
  expect(linkTo(view, place)).toBe(`/matches/abc${written}`);
});

describe("figures in words", () => {
  beforeAll(() => speak("en"));
  const said = (reason: object) => describeReason(create(ReasonSchema, reason), situation([]));

  test("only a certainty is called one", () => {
    expect([0, 0.001, 0.5, 0.68, 0.81, 0.999, 1].map(howOften)).toEqual([
      "never",
      "once in a long while",
      "1 time in 2",
      "2 times in 3",
      "4 times in 5",
      "almost every time",
      "every time",
    ]);
    expect([0, 0.001, 0.999, 1].map(percent)).toEqual(["0%", "1%", "99%", "100%"]);
  });

  test("a sentence has the figure of the move that it is about", () => {
    const figures = { played: 0.4, better: 0.8 };
    const sentences = [
      { kind: ReasonKind.MAKES_FISH },
      { kind: ReasonKind.LONE_DOUBLE, tile: "6-6" },
      { kind: ReasonKind.PARTNER_KNOCKED, seat: 2, suits: [5] },
      { kind: ReasonKind.OPPONENT_KNOCKED, seat: 3, suits: [0, 2], drew: true },
    ].map((reason) => said({ ...reason, ...figures }).sentence);
    expect(sentences).toEqual([
      "The best move makes a fish that you win 4 times in 5.",
      "The weak move leaves you with the lone 6-6, 2 times in 5.",
      "Your partner knocked on fives.",
      "The opponent on your right had to draw on blanks and twos: give more.",
    ]);
    expect(said({ kind: ReasonKind.HEAVY_HAND, played: 21.4, better: 9 })).toMatchObject({ played: "21" });
    expect(said({ kind: 999 })).toBeUndefined();
  });

  test("in Russian a suit is in the case that its sentence needs", async () => {
    await speak("ru");
    const kinds = [ReasonKind.PARTNER_KNOCKED, ReasonKind.LAST_OF_SUIT];
    expect(kinds.map((kind) => said({ kind, suits: [2, 6] }).sentence)).toEqual([
      "Напарник стучал на двойки и шестёрки.",
      "После слабого хода у вас не остаётся двоек и шестёрок.",
    ]);
  });

  test.each(["en", "ru", "kk"] as const)(
    "in %s each kind of reason has a sentence of its own",
    async (code) => {
      await speak(code);
      const kinds = Object.values(ReasonKind).filter((kind) => typeof kind === "number" && kind > 0);
      const sentences = kinds.map((kind) => said({ kind, seat: 1, suits: [3], played: 0.5 }).sentence);
      expect(new Set(sentences).size).toBe(kinds.length);
    },
  );
});

test("an accuracy is explained only where no mistake accounts for it", () => {
  const accuracies = [
    { percent: 59, mistakes: 0 },
    { percent: 59, mistakes: 1 },
    { percent: 100, mistakes: 0 },
  ];
  expect(accuracies.map(isLoweredOnlyBySlips)).toEqual([true, false, false]);
});
