// The engine's scoring, for a table that has no server. test/score.test.ts checks that the two agree.

import { create } from "@bufbuild/protobuf";
import { sides } from "../game/sides";
import {
  Knockout,
  RoundEnd,
  type SheetLine,
  SheetLineSchema,
  type SideEntry,
  type Standing,
  StandingSchema,
} from "../gen/kozel/v1/round_pb";
import type { Rules } from "../gen/kozel/v1/rules_pb";
import type { Held, SheetRound } from "../gen/kozel/v1/score_sheet_pb";

export const MAX_ROUNDS = 500;

/** How a match stands after some rounds. */
export interface Tally {
  /** One for each round, up to the one that ended the match. */
  lines: SheetLine[];
  standing: Standing;
  /** The sides that have lost. Empty while the match goes on. */
  goats: number[];
}

export function tallyOf(rules: Rules, rounds: readonly SheetRound[], start = blankStanding(rules)): Tally {
  const tally: Tally = { lines: [], standing: start, goats: [] };
  for (const round of rounds) {
    if (tally.goats.length > 0) break;
    const line = lineOf(rules, round, tally.standing);
    tally.lines.push(line);
    tally.standing = line.after as Standing;
    tally.goats = goatsAfter(rules, line);
  }
  return tally;
}

export function worthOf(rules: Rules, { pips, loneBlank, loneSix }: Omit<Held, "$typeName">): number {
  return pips + (loneBlank ? (rules.loneBlank ?? 0) : 0) + (loneSix ? (rules.loneSix ?? 0) : 0);
}

export function isSea(rules: Rules): boolean {
  return rules.variant === "sea";
}

/** Returns the side that is behind, of two. With equal scores there is none. */
export function sideBehind(rules: Rules, { score: [one = 0, other = 0] }: Standing): number | undefined {
  return one === other ? undefined : Number(one > other === isSea(rules));
}

function blankStanding(rules: Rules): Standing {
  const zeros = sides(rules).map(() => 0);
  return create(StandingSchema, { score: zeros, hanging: zeros });
}

function lineOf(rules: Rules, round: SheetRound, before: Standing): SheetLine {
  const worth = round.held.map((held) => worthOf(rules, held));
  const lightest = Math.min(...worth);
  const isFish = round.wentOut === undefined;
  const isTie = isFish && worth.every((held) => held === lightest);
  const isStaked = (side: number) =>
    before.onStake.includes(side) || (isSea(rules) && side === round.choseSix && !!before.score[side]);
  const after = create(StandingSchema, {
    score: [...before.score],
    hanging: [...before.hanging],
    eggs: before.eggs,
  });
  const line = create(SheetLineSchema, {
    end: isTie ? RoundEnd.EGGS : isFish ? RoundEnd.FISH : RoundEnd.OUT,
    sides: worth.map((held, side) => ({
      won: isFish ? !isTie && held === lightest : side === round.wentOut,
      worth: held,
      onStake: isStaked(side),
    })),
    before,
    after,
  });
  if (isTie) after.eggs += rules.fishTie === "eggs" ? sum(worth) : 0;
  else if (isSea(rules)) settleGain(rules, round, line, after);
  else settlePenalties(rules, isFish, line.sides, after);
  return line;
}

/** Kozel and Osel: fills in what each side writes, and brings `standing` up to date. */
function settlePenalties(rules: Rules, isFish: boolean, entries: SideEntry[], standing: Standing): void {
  const heaviest = Math.max(...entries.filter(({ won }) => !won).map(({ worth }) => worth));
  const all = sum(entries.map(({ worth }) => worth));
  for (const [side, entry] of entries.entries()) {
    const [score = 0, hanging = 0] = [standing.score[side], standing.hanging[side]];
    if (entry.won) entry.burnt = hanging;
    else {
      entry.charge = isFish && rules.fishCharge === "all" ? all : entry.worth;
      entry.eggs = entry.worth === heaviest ? standing.eggs : 0;
      if (score === 0 && entry.charge < (rules.threshold ?? 0)) entry.hung = entry.charge + entry.eggs;
      else entry.written = entry.charge + entry.eggs + hanging;
    }
    standing.score[side] = score + entry.written;
    standing.hanging[side] = entry.won || entry.written ? 0 : hanging + entry.hung;
  }
  standing.eggs = 0;
}

/** Sea Kozel: the winner gains, unless the round wins the match at once. */
function settleGain(rules: Rules, round: SheetRound, line: SheetLine, standing: Standing): void {
  const entries = line.sides;
  const won = entries.findIndex((entry) => entry.won);
  const [winner, loser] = [entries[won], entries[1 - won]] as [SideEntry, SideEntry];
  const threshold = rules.threshold ?? 0;
  line.knockout = knockoutOf(round, winner, loser, threshold);
  if (line.knockout) return;
  winner.charge = loser.worth;
  winner.eggs = standing.eggs;
  if (winner.charge + winner.eggs >= threshold) {
    loser.wiped = standing.score[1 - won] ?? 0;
    winner.written = loser.wiped ? 0 : winner.charge + winner.eggs;
  }
  standing.score = entries.map(({ written, wiped }, side) => (standing.score[side] ?? 0) + written - wiped);
  standing.eggs = 0;
  standing.onStake = round.outWithSix ? [won] : [];
}

function knockoutOf(round: SheetRound, winner: SideEntry, loser: SideEntry, threshold: number): Knockout {
  if (round.outWithBlank) return Knockout.BALD;
  if (winner.onStake) return Knockout.STAKE_WON;
  if (loser.worth < threshold) return Knockout.UNSPECIFIED;
  if (loser.onStake) return Knockout.STAKE_LOST;
  return round.outWithSix ? Knockout.SIX : Knockout.UNSPECIFIED;
}

function goatsAfter(rules: Rules, { sides: entries, after, knockout }: SheetLine): number[] {
  const score = after?.score ?? [];
  const highest = Math.max(...score);
  if (!knockout && highest < (rules.target ?? 0)) return [];
  return [...entries.keys()].filter((side) => (isSea(rules) ? !entries[side]?.won : score[side] === highest));
}

export function sum(terms: readonly number[]): number {
  return terms.reduce((total, term) => total + term, 0);
}
