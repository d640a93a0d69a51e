import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { GetInboxResponseSchema, TableState } from "../src/gen/kozel/v1/lobby_pb";
import { searchEventOf } from "../src/queue/searchEvents";

type Sight = MessageInitShape<typeof GetInboxResponseSchema>;

const OUT = {};
const WAITING = { queue: {} };
const ASKED = { queue: { readyCheck: { id: "a" } } };
const CONFIRMED = { queue: { readyCheck: { id: "a", youConfirmed: true } } };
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
])("the news of %s", (_, before, after, news) => {
  expect(searchEventOf(create(GetInboxResponseSchema, before), create(GetInboxResponseSchema, after))).toBe(
    news,
  );
});
