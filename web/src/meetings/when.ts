import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { timeZone } from "../device/timeZone";
import { words } from "../messages/language";

// Intl formats none of this, since many browsers have no Kazakh in it.

export const DAY_MS = 86_400_000;

/** How far the reader's clocks are ahead of UTC at an instant. */
export function offsetMs(instant: number): number {
  const minutes = -new Date(instant).getTimezoneOffset();
  // These two went from UTC+6 to UTC+5 in March 2024, which an old phone does not know.
  return (minutes === 360 && /Almaty|Qostanay/.test(timeZone()) ? 300 : minutes) * 60_000;
}

/** The reader's day at an instant, counted from 1 January 1970. */
export function dayOf(instant: number): number {
  return Math.floor((instant + offsetMs(instant)) / DAY_MS);
}

export function instantOf(time: Timestamp | undefined): number {
  return Number(time?.seconds) * 1000;
}

/** "20:00", on the reader's clock. */
export function clockTime(instant: number): string {
  return new Date(instant + offsetMs(instant)).toISOString().slice(11, 16);
}

/** "today", "on Thursday", or from a week ahead a date. */
export function describeDay(day: number, today = dayOf(Date.now())): string {
  const { plans, site } = words();
  const [ahead, date] = [day - today, new Date(day * DAY_MS)];
  return ahead >= 0 && ahead < 7
    ? (plans.days[ahead] ?? (plans.weekdays[date.getUTCDay()] as string))
    : site.date(date.getUTCDate(), date.getUTCMonth(), date.getUTCFullYear());
}

/** "today at 20:00". */
export function describeTime(instant: number, now = Date.now()): string {
  return words().plans.at(describeDay(dayOf(instant), dayOf(now)), clockTime(instant));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
