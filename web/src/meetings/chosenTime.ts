import { words } from "../messages/language";
import { clockTime, DAY_MS, dayOf, offsetMs } from "./when";

const HOUR_MS = 3_600_000;
const USUAL_TIME = "20:00";

/** The instant at which the reader's clock shows `time`, such as "20:00", on a day counted as `dayOf` does. */
export function instantAt(day: number, time: string): number {
  const onClock = day * DAY_MS + Date.parse(`1970-01-01T${time}Z`);
  // The offset may differ between the first guess and the answer, on a day when clocks change.
  return onClock - offsetMs(onClock - offsetMs(onClock));
}

/** The time that a new booking offers: this evening, or tomorrow's if that is under an hour away. */
export function usualStart(now: number): number {
  const tonight = instantAt(dayOf(now), USUAL_TIME);
  return tonight - now >= HOUR_MS ? tonight : instantAt(dayOf(now) + 1, USUAL_TIME);
}

/** A time for a message to others, who may read it on another day and in another zone. */
export function describeInvitedTime(instant: number): string {
  const hours = offsetMs(instant) / HOUR_MS;
  return `${describeDatedTime(instant)} (UTC${hours < 0 ? "" : "+"}${hours})`;
}

/** A time with its date, and never "today". */
export function describeDatedTime(instant: number): string {
  const { plans, site } = words();
  const date = new Date(dayOf(instant) * DAY_MS);
  return plans.at(
    site.date(date.getUTCDate(), date.getUTCMonth(), date.getUTCFullYear()),
    clockTime(instant),
  );
}
