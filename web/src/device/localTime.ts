import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { timeZone } from "./timeZone";

export const DAY_MS = 86_400_000;

/** How far the reader's clocks are ahead of UTC at an instant. */
export function offsetMs(instant: number): number {
  const minutes = -new Date(instant).getTimezoneOffset();
  // These two zones went from UTC+6 to UTC+5 in March 2024, which an old phone does not know.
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
