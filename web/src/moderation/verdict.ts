import type { Partnership } from "../gen/kozel/v1/fair_play_pb";

// Turns the signalling test's figures into verdicts for the pages. Only the server decides who is flagged.

export type Verdict = "flagged" | "unusual" | "usual" | "tooFew" | "none";

const UNUSUAL_P = 0.01;
/** With less, even partners who see each other's tiles often show nothing, so silence clears nobody. */
const ENOUGH = { matches: 20, moves: 60 };
/**
 * Rarities are powers of ten. The flag is at 1 in 10,000, and nothing rarer than 1 in a billion is told
 * apart.
 */
export const FLAG_RARITY = 4;
export const TOP_RARITY = 9;

export function verdictOf(record: Pick<Partnership, "flagged" | "p" | "matches" | "moves">): Verdict {
  if (record.flagged) return "flagged";
  if (record.matches === 0) return "none";
  if (record.p <= UNUSUAL_P) return "unusual";
  return record.matches < ENOUGH.matches || record.moves < ENOUGH.moves ? "tooFew" : "usual";
}

/** A flag stays, though later matches may bring the record back under the line. */
export function hasFaded({ flagged, p }: Pick<Partnership, "flagged" | "p">): boolean {
  return flagged && rarityOf(p) <= FLAG_RARITY;
}

export function rarityOf(p: number): number {
  return Math.min(Math.max(0, -Math.log10(p)), TOP_RARITY);
}

/** The N of "at most 1 in N", rounded down to one digit, so that it never overstates the evidence. */
export function oneIn(p: number): number {
  const unit = 10 ** Math.floor(rarityOf(p));
  return Math.max(1, Math.floor(Math.min(1 / p, 10 ** TOP_RARITY) / unit)) * unit;
}
