import { type Timestamp, timestampFromMs } from "@bufbuild/protobuf/wkt";
import { dayNumber, instantAt } from "../device/days";

/**
 * The times between which these days lie in the reader's zone. A day is `YYYY-MM-DD`, or empty for no bound.
 */
export function periodOf(firstDay: string, lastDay: string): { since?: Timestamp; until?: Timestamp } {
  return { since: midnight(firstDay, 0), until: midnight(lastDay, 1) };
}

function midnight(day: string, daysLater: number): Timestamp | undefined {
  if (Number.isNaN(dayNumber(day))) return undefined;
  // A year that is half typed, such as 0002, may lie before any timestamp.
  return timestampFromMs(Math.max(instantAt(dayNumber(day) + daysLater, "00:00"), 0));
}
