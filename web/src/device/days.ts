import { DAY_MS, offsetMs } from "./localTime";

/** The instant at which the reader's clock shows `time`, such as "20:00", on a day counted as `dayOf` does. */
export function instantAt(day: number, time: string): number {
  const onClock = day * DAY_MS + Date.parse(`1970-01-01T${time}Z`);
  // The offset may differ between the first guess and the answer, on a day when clocks change.
  return onClock - offsetMs(onClock - offsetMs(onClock));
}

/** Counts days from 1 January 1970 to a date such as "2026-12-25", which may have a time after it. */
export function dayNumber(date: string): number {
  return Date.parse(date.slice(0, 10)) / DAY_MS;
}

/** Writes a day that is counted from 1 January 1970 as a date such as "2026-12-25". */
export function isoDate(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}
