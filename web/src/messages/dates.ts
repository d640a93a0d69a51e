import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { isoDate } from "../device/days";
import { clockTime, dayOf, instantOf } from "../device/localTime";
import { words } from "./language";

/** Writes out a date such as "2026-12-25", which may have a time after it. */
export function describeDate(date: string): string {
  const [year = 0, month = 0, day = 0] = date.split(/\D/).map(Number);
  return date && words().site.date(day, month - 1, year);
}

export function formatDate(timestamp: Timestamp | undefined): string {
  return timestamp ? describeDate(isoDate(dayOf(instantOf(timestamp)))) : "";
}

export function formatTime(timestamp: Timestamp | undefined): string {
  return timestamp ? `${formatDate(timestamp)}, ${clockTime(instantOf(timestamp))}` : "";
}
