import { instantAt, isoDate } from "../device/days";
import { clockTime, dayOf, offsetMs } from "../device/localTime";
import { describeDate } from "../messages/dates";
import { words } from "../messages/language";

const HOUR_MS = 3_600_000;
const USUAL_TIME = "20:00";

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
  return words().plans.at(describeDate(isoDate(dayOf(instant))), clockTime(instant));
}
