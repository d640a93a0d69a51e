import { type Season, type SeasonSettings, SeasonState } from "../gen/kozel/v1/season_pb";
import { describeDate } from "../messages/dates";
import { pageWords } from "../messages/language";
import { pairName, playerName } from "../players/names";

const MOST_NAMED = 3;

/** Writes a day that is given as in 2026-12-25, so that no line breaks inside it. */
export function describeUnbrokenDate(day: string): string {
  return describeDate(day).replace(/ /g, "\u00a0");
}

/** For a column's heading: the day, and under it the month. */
export function shortDay(day: string): string {
  return `${Number(day.slice(8))}\n${pageWords().seasons.months[Number(day.slice(5, 7)) - 1]}`;
}

export function describeDays(settings: SeasonSettings | undefined): string {
  return settings
    ? `${describeUnbrokenDate(settings.firstDay)} – ${describeUnbrokenDate(settings.lastDay)}`
    : "";
}

export function describeState({ state, eveningCount, settings }: Season): string {
  const { seasons: text } = pageWords();
  const states: Record<string, string> = text.states;
  const best = settings?.bestOf ?? 0;
  const count = best && best < eveningCount ? text.bestOf(best, eveningCount) : text.counted(eveningCount);
  return [states[SeasonState[state]], eveningCount > 0 && count].filter(Boolean).join(" · ");
}

/** Who leads or has won, among people and among pairs: up to two sentences. */
export function describeLeaders({ state, leaders, leadingPairs }: Season): string[] {
  const { seasons: text, tournaments } = pageWords();
  const won = leaders.length > 1 ? text.champions : text.champion;
  const title = state === SeasonState.FINISHED ? won : tournaments.inTheLead;
  return [line(title, leaders.map(playerName)), line(text.bestPair, leadingPairs.map(pairName))].filter(
    Boolean,
  );
}

function line(title: string, names: string[]): string {
  const more = names.length > MOST_NAMED ? "…" : "";
  return names.length > 0 ? `${title}: ${names.slice(0, MOST_NAMED).join(", ")}${more}` : "";
}
