// What the form for a round asks, and what it accepts.

import { ALL_TILES, pips } from "../game/tile";
import { RoundEnd } from "../gen/kozel/v1/round_pb";
import type { Rules } from "../gen/kozel/v1/rules_pb";
import type { SheetRound } from "../gen/kozel/v1/score_sheet_pb";
import { isSea, sum, type Tally } from "./scoring";

const ALL_PIPS = pips(ALL_TILES);
const MOST_DIGITS = 3;
/** A pair has two hands to add. The rest is for those who count tile by tile. */
const MOST_TERMS = 14;

export type Key = "+" | "back" | `${number}`;
export type RoundFault = "empty" | "tooManyPips" | "tileTwice" | "notAlone";

/** Returns a sum such as "17+23" after one more key. */
export function afterKey(typed: string, key: Key): string {
  const terms = typed.split("+");
  const last = terms[terms.length - 1] ?? "";
  if (key === "back") return typed.slice(0, -1);
  if (key === "+") return last && terms.length < MOST_TERMS ? `${typed}+` : typed;
  if (last === "0") return typed.slice(0, -1) + key;
  return last.length < MOST_DIGITS ? typed + key : typed;
}

export function pipsTyped(typed: string): number {
  return sum(typed.split("+").map(Number));
}

/** Returns why a round cannot have ended so, if it cannot. */
export function faultIn(rules: Rules, round: SheetRound): RoundFault | undefined {
  const { held, wentOut, outWithBlank, outWithSix } = round;
  if (held.some((one, side) => side !== wentOut && !one.pips && !one.loneBlank && !one.loneSix))
    return "empty";
  if (sum(held.map((one) => one.pips)) > ALL_PIPS) return "tooManyPips";
  const blanks = held.filter((one) => one.loneBlank).length + Number(outWithBlank);
  const sixes = held.filter((one) => one.loneSix).length + Number(outWithSix);
  if (blanks > 1 || sixes > 1) return "tileTwice";
  const fewestHands = held.map((one) => {
    const lone = Number(one.loneBlank) + Number(one.loneSix);
    // In Sea Kozel the two are worth as much in one hand.
    return Number(one.pips > 0) + (isSea(rules) ? Math.min(1, lone) : lone);
  });
  return Math.max(...fewestHands) > (rules.pairs ? 2 : 1) ? "notAlone" : undefined;
}

/** Sea Kozel: the sides that may have put themselves on the stake in the next round, by leading 6-6. */
export function sidesThatMayStake(rules: Rules, { lines, standing }: Tally): number[] {
  const last = lines[lines.length - 1];
  if (!isSea(rules) || !last || last.end === RoundEnd.EGGS || rules.nextLead === "first_lead") return [];
  return [0, 1].filter(
    (side) =>
      !!standing.score[side] &&
      !standing.onStake.includes(side) &&
      (last.end === RoundEnd.FISH || last.sides[side]?.won),
  );
}
