import { type Timestamp, timestampFromDate } from "@bufbuild/protobuf/wkt";

/** The times between which these days lie in the reader's zone. A day is `YYYY-MM-DD`, or empty for no bound. */
export function periodOf(firstDay: string, lastDay: string): { since?: Timestamp; until?: Timestamp } {
  return { since: midnight(firstDay, 0), until: midnight(lastDay, 1) };
}

function midnight(day: string, daysLater: number): Timestamp | undefined {
  const time = new Date(`${day}T00:00`);
  if (!day || Number.isNaN(time.getTime())) return undefined;
  time.setDate(time.getDate() + daysLater);
  // A year that is half typed, such as 0002, may lie before any timestamp.
  return timestampFromDate(new Date(Math.max(time.getTime(), 0)));
}
