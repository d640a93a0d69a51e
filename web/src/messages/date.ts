import { words } from "./language";

/** Writes out a date such as "2026-12-25", which may have a time after it. */
export function describeDate(date: string): string {
  const [year = 0, month = 0, day = 0] = date.split(/\D/).map(Number);
  return date && words().site.date(day, month - 1, year);
}
