import { seatsOf, sideOf, sides } from "../game/sides";
import type { Outcome } from "../gen/kozel/v1/table_pb";
import { words } from "../messages/language";
import type { Seating } from "./names";
import { subjectOf } from "./roundSentence";

export function isGoat({ rules, outcome }: Seating & { outcome?: Outcome }, seat: number): boolean {
  return !!outcome?.goats.includes(sideOf(rules, seat));
}

/** Returns the sides that won: all but the goats, or the one that a tournament gave the game to. */
function winnersOf({ rules }: Seating, { goats, awardedTo }: Outcome): number[] {
  if (awardedTo !== undefined) return [awardedTo];
  return goats.length > 0 ? [...sides(rules).keys()].filter((side) => !goats.includes(side)) : [];
}

interface Headline {
  mood: "win" | "loss" | "neutral";
  /** Absent if there is no goat, when the outcome's own words are the headline. */
  title?: string;
  /** Whose faces go with it. */
  seats: number[];
}

/** Returns what a match's end means to the reader. A spectator is shown the winners. */
export function headlineOf(seating: Seating, outcome: Outcome): Headline {
  const { result } = words();
  const { rules, yourSeat } = seating;
  const own = yourSeat === undefined ? -1 : sideOf(rules, yourSeat);

  if (outcome.goats.includes(own)) {
    return {
      mood: "loss",
      title: rules?.pairs ? result.weAreGoats : result.youAreGoat,
      seats: seatsOf(rules, own),
    };
  }
  const winners = winnersOf(seating, outcome);
  const shown = winners.includes(own) ? [own] : winners;
  return {
    mood: winners.includes(own) || (own < 0 && winners.length > 0) ? "win" : "neutral",
    title: outcome.goats.length > 0 ? result.winsMatch(...subjectOf(seating, shown)) : undefined,
    seats: seatsOf(rules, ...shown),
  };
}
