import { dayNumber, isoDate } from "../device/days";
import type { SeasonSettings } from "../gen/kozel/v1/season_pb";

/** A quarter of a year, in whole weeks. */
const DEFAULT_DAYS = 13 * 7;
const MOST_POINTS = 10_000;

/** The server's default, which the form shows. */
export const DEFAULT_POINTS = [25, 20, 16, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1];

/** Returns a new season's dates: from the day after the last season, or else from the start of this month. */
export function nextDays(today: string, last?: SeasonSettings): { firstDay: string; lastDay: string } {
  const month = `${today.slice(0, 8)}01`;
  const firstDay = last && last.lastDay >= month ? later(last.lastDay, 1) : month;
  return { firstDay, lastDay: later(firstDay > today ? firstDay : today, DEFAULT_DAYS - 1) };
}

/** Reads points typed with spaces or commas between them. Returns nothing if they are not whole numbers. */
export function parsePoints(typed: string): number[] | undefined {
  const words = typed.split(/[\s,;]+/).filter(Boolean);
  const fit = words.length > 0 && words.every((word) => /^\d+$/.test(word) && Number(word) <= MOST_POINTS);
  return fit ? words.map(Number) : undefined;
}

function later(day: string, days: number): string {
  return isoDate(dayNumber(day) + days);
}
