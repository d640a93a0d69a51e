import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { GetInboxResponseSchema, TableState } from "../src/gen/kozel/v1/lobby_pb";
import { MyPairSchema } from "../src/gen/kozel/v1/people_pb";
import { WaitNoteKind } from "../src/gen/kozel/v1/queue_pb";
import { restOfEvening } from "../src/queue/callTimes";
import { canRepeat, searchEventOf } from "../src/queue/searchEvents";
import { fillingOrder, othersForSearch, othersInQueue } from "../src/queue/waitingCount";

type Sight = MessageInitShape<typeof GetInboxResponseSchema>;

const OUT = {};
const WAITING = { queue: {} };
const ASKED = { queue: { readyCheck: { id: "a" } } };
const CONFIRMED = { queue: { readyCheck: { id: "a", youConfirmed: true } } };
const SEATED = { tables: [{ id: "a", state: TableState.GATHERING }] };
const note = (secondsAgo: number) => ({ notes: [{ kind: WaitNoteKind.MISSED_CHECK, secondsAgo }] });
const inPair = ({ queue }: Sight) => ({ queue: { ...queue, pair: { id: "p" } } });

test.each([
  ["joining", OUT, WAITING, undefined],
  ["being asked", WAITING, ASKED, undefined],
  ["a table forming", CONFIRMED, { tables: [{ id: "a" }] }, undefined],
  ["sitting down elsewhere", WAITING, { tables: [{ id: "b" }] }, undefined],
  ["a new check straight after a lapsed one", CONFIRMED, { queue: { readyCheck: { id: "b" } } }, undefined],
  ["not confirming", ASKED, OUT, "youMissed"],
  [
    "not confirming, with an old table",
    { ...ASKED, tables: [{ id: "b" }] },
    { tables: [{ id: "b" }] },
    "youMissed",
  ],
  ["another not confirming", CONFIRMED, WAITING, "othersMissed"],
  ["another declining first", ASKED, WAITING, "othersMissed"],
  ["the partner not confirming", inPair(CONFIRMED), OUT, "partnerMissed"],
  ["either partner not confirming", inPair(ASKED), OUT, "pairMissed"],
  [
    "one's own table filling up",
    { ...WAITING, tables: [{ id: "b", state: TableState.GATHERING }] },
    { tables: [{ id: "b", state: TableState.PLAYING }] },
    undefined,
  ],
  [
    "the partner's search in place of one's own",
    WAITING,
    inPair({ queue: { startedByPartner: true } }),
    "replaced",
  ],
  ["another search of one's own, begun on another device", ASKED, inPair(WAITING), undefined],
  ["the partner stopping the search", inPair(WAITING), OUT, "pairOutOfQueue"],
  ["a phone locked through the whole check", WAITING, OUT, "outOfQueue"],
  ["not confirming, of which the server has a note", ASKED, note(1), undefined],
  ["the same again", { ...ASKED, ...note(90) }, note(1), undefined],
  ["the search ending, with an old note", { ...WAITING, ...note(90) }, note(93), "outOfQueue"],
  ["letting a check go by, having asked to be called", ASKED, { queue: { call: { idle: true } } }, undefined],
  [
    "another not confirming, as practice starts",
    CONFIRMED,
    { ...WAITING, tables: [{ id: "b", practice: true }] },
    "othersMissed",
  ],
  [
    "another not coming to one's table",
    { ...SEATED, seatCheck: { id: "a", fromTableId: "a", youConfirmed: true } },
    SEATED,
    "othersMissed",
  ],
  [
    "not answering the offer to move",
    { ...SEATED, seatCheck: { id: "b", fromTableId: "a" } },
    SEATED,
    undefined,
  ],
])("the news of %s", (_, before, after, news) => {
  expect(searchEventOf(create(GetInboxResponseSchema, before), create(GetInboxResponseSchema, after))).toBe(
    news,
  );
});

test("the count of those who wait never includes the player, even from an older lobby", () => {
  const places = [{ waiting: 1 }, { waiting: 3, pair: {} }, { waiting: 9, others: { here: 2, callable: 1 } }];
  expect(places.map(othersInQueue)).toEqual([
    { here: 0, callable: 0 },
    { here: 1, callable: 0 },
    { here: 2, callable: 1 },
  ]);
});

test.each([
  [{ variant: "kozel" }, 1],
  [{ variant: "sea" }, 0],
  [{ variant: "kozel", anyGame: true }, 3],
  [{ variant: "kozel", anyGame: true, rated: true }, 2],
  [{ variant: "osel", rated: true }, 0],
  [{ variant: "osel", rated: true, acceptCasual: true }, 3],
])("the first page counts only those whom %o could meet", (search, here) => {
  const games = [
    { variant: "kozel", rated: false, players: { here: 1, callable: 0 } },
    { variant: "kozel", rated: true, players: { here: 2, callable: 0 } },
    { variant: "osel", rated: false, players: { here: 3, callable: 0 } },
  ];
  expect(othersForSearch(search, games).here).toBe(here);
});

test.each([
  ["the site's evening", 18, 22, 4],
  ["a site with no evening", 18, undefined, 5],
  ["the site's evening being over", 21, 20, 2],
  ["the last hour", 22, 23, undefined],
  ["the night", 23, 47, undefined],
  ["the morning", 8, 22, undefined],
])("the rest of the evening, with %s", (_, now, ends, hours) => {
  const at = (hour: number) => new Date(2026, 0, 15, hour);
  expect(restOfEvening(at(now), ends && at(ends))).toBe(hours && hours * 3600);
});

test.each([
  [2, [0, 2, 1, 3]],
  [1, [0, 1, 3, 2]],
])("with %i known players, a stranger takes an opponent's chair first", (known, order) => {
  expect(fillingOrder(known)).toEqual(order);
});

test.each([
  ["alone", "", true],
  ["as a pair", "whole", true],
  ["with a banned partner", "banned", false],
  ["as a pair that has parted", "parted", false],
])("a search %s (%j) is offered again: %s", (_, pairId, offered) => {
  const pairs = [{ pair: { id: "whole" } }, { pair: { id: "banned" }, partnerBanned: true }];
  const mine = pairs.map((pair) => create(MyPairSchema, pair));
  expect(canRepeat({ pairId }, mine)).toBe(offered);
});
