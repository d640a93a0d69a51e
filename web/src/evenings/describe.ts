import { dayNumber } from "../device/days";
import type { ClubEvening, EveningSettings, EveningWeek } from "../gen/kozel/v1/club_evening_pb";
import { eveningTags } from "../meetings/ClubEveningRow";
import { capitalised, describeDay } from "../meetings/when";
import { pageWords, words } from "../messages/language";

// These go by the club's clocks, as the server has read them, and never by the phone's.

/** "today", "on Thursday", or from a week ahead a date. */
export function describeDayOf(date: string, today: string): string {
  return describeDay(dayNumber(date), dayNumber(today));
}

export function describeWhen({ localStart }: EveningWeek, { today }: ClubEvening): string {
  const when = words().plans.at(describeDayOf(localStart, today), localStart.slice(-5));
  // A line must not break just before the time.
  return capitalised(when).replace(/(\p{L}) (\S+)$/u, "$1\u00a0$2");
}

/** "Every Thursday at 19:00". */
export function describeRule({ weekday, localTime }: EveningSettings, { moved }: EveningWeek): string {
  const { evenings: text } = pageWords();
  const rule = words().plans.at(text.every[weekday - 1] as string, localTime);
  return moved ? text.usually(rule.charAt(0).toLowerCase() + rule.slice(1)) : rule;
}

export function describeTags(week: EveningWeek): string {
  return eveningTags({ ...week, coming: week.comingCount }).join(" · ");
}
