import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { afterEach, expect, test, vi } from "vitest";
import { instantAt, isoDate } from "../src/device/days";
import { clockTime, dayOf } from "../src/device/localTime";
import { describeInvitedTime, usualStart } from "../src/meetings/chosenTime";
import { describeTime } from "../src/meetings/when";
import { formatTime } from "../src/messages/dates";
import { messages as kk } from "../src/messages/kk/messages";
import { messages as ru } from "../src/messages/ru/messages";
import { periodOf } from "../src/moderation/period";
import { restOfEvening } from "../src/queue/callTimes";

const shown = vi.hoisted(() => ({ words: {} }));
vi.mock("../src/messages/language", () => ({ words: () => shown.words }));
afterEach(() => void vi.restoreAllMocks());

const at = (utc: string) => Date.parse(`${utc}Z`);

/** A phone that names this zone, and has its own idea of how many hours it is ahead of UTC. */
function phoneIn(timeZone: string, hours: (instant: number) => number) {
  vi.spyOn(Intl.DateTimeFormat.prototype, "resolvedOptions").mockReturnValue({ timeZone } as never);
  vi.spyOn(Date.prototype, "getTimezoneOffset").mockImplementation(function (this: Date) {
    return -60 * hours(this.getTime());
  });
}

test.each([
  ["2027-01-05T15:00", "сегодня в 20:00", "бүгін, 20:00"],
  ["2027-01-05T19:00", "завтра в 00:00", "ертең, 00:00"],
  ["2027-01-07T15:30", "в четверг в 20:30", "бейсенбі, 20:30"],
  ["2027-01-12T15:00", `${ru.site.date(12, 0, 2027)} в 20:00`, `${kk.site.date(12, 0, 2027)}, 20:00`],
  ["2027-01-04T15:00", `${ru.site.date(4, 0, 2027)} в 20:00`, `${kk.site.date(4, 0, 2027)}, 20:00`],
])("%s UTC, read in Almaty on Tuesday the 5th", (time, ...expected) => {
  phoneIn("Asia/Almaty", () => 5);
  const described = [ru, kk].map((words) => {
    shown.words = words;
    return describeTime(at(time), at("2027-01-05T09:00"));
  });
  expect(described).toEqual(expected);
});

test.each([
  ["Asia/Almaty", "20:00"],
  ["Asia/Qostanay", "20:00"],
  ["Asia/Bishkek", "21:00"],
])("a phone that has %s at UTC+6 shows %s", (zone, expected) => {
  phoneIn(zone, () => 6);
  const evening = at("2027-01-05T15:00");
  expect(clockTime(evening)).toBe(expected);
  shown.words = ru;
  expect(formatTime(timestampFromMs(evening))).toBe(`${ru.site.date(5, 0, 2027)}, ${expected}`);
  expect(instantAt(dayOf(evening), expected)).toBe(evening);
});

test("a time is booked by the clock of its own day, when the clocks change before it", () => {
  const change = at("2027-03-28T01:00");
  phoneIn("Europe/Berlin", (instant) => (instant < change ? 1 : 2));
  expect(["01:30", "20:00"].map((time) => instantAt(dayOf(change), time))).toEqual([
    at("2027-03-28T00:30"),
    at("2027-03-28T18:00"),
  ]);
});

test("a new booking offers this evening until it is under an hour away", () => {
  phoneIn("Asia/Almaty", () => 5);
  expect(["2027-01-05T14:00", "2027-01-05T14:01"].map(at).map(usualStart)).toEqual(
    ["2027-01-05T15:00", "2027-01-06T15:00"].map(at),
  );
});

test("an invitation names the date and the zone, for it may be read tomorrow or abroad", () => {
  phoneIn("Asia/Almaty", () => 5);
  shown.words = ru;
  expect(describeInvitedTime(at("2027-01-05T15:00"))).toBe(`${ru.site.date(5, 0, 2027)} в 20:00 (UTC+5)`);
});

test("a phone that has Almaty at UTC+6 begins a day when Almaty does", () => {
  phoneIn("Asia/Almaty", () => 6);
  const midnight = at("2026-12-31T19:00");
  expect([midnight - 1, midnight].map((time) => isoDate(dayOf(time)))).toEqual(["2026-12-31", "2027-01-01"]);
  expect(periodOf("2027-01-01", "").since).toEqual(timestampFromMs(midnight));
});

test("the rest of the evening on such a phone ends at Almaty's 23:00", () => {
  phoneIn("Asia/Almaty", () => 6);
  expect(restOfEvening(new Date(at("2027-01-05T15:00")))).toBe(3 * 3600);
});
