import { clockTime, DAY_MS, dayOf } from "../device/localTime";
import { words } from "../messages/language";

// Intl formats none of this, since many browsers have no Kazakh in it.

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
