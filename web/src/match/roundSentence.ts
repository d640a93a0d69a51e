import { seatsOf, sideOf } from "../game/sides";
import { Knockout, RoundEnd, type SheetLine } from "../gen/kozel/v1/round_pb";
import { words } from "../messages/language";
import { Person } from "../messages/person";
import { namesOf, type Seating, sidesInOrder } from "./names";

/** Returns how a sentence refers to one side, or to several at once. */
export function subjectOf(seating: Seating, of: readonly number[]): [Person, name: string] {
  const { rules, yourSeat } = seating;
  const seats = seatsOf(rules, ...of);
  const name = namesOf(seating, seats);
  if (yourSeat !== undefined && of.length === 1) {
    const own = of[0] === sideOf(rules, yourSeat);
    if (rules?.pairs) return [own ? Person.We : Person.They, name];
    if (own) return [Person.You, name];
  }
  return [seats.length > 1 ? Person.Several : Person.One, name];
}

/** Returns a sentence in two parts: who won the round, and what was written, in the server's numbers. */
export function roundSentence(seating: Seating, line: SheetLine): [whoWon: string, written: string] {
  const { result } = words();
  const winners = sidesInOrder(seating).filter((side) => line.sides[side]?.won);
  const whoWon = winners.length > 0 ? result.winsRound(...subjectOf(seating, winners)) : result.tie;
  const clauses = sidesInOrder(seating).flatMap((side) => describeEntry(seating, line, side) ?? []);
  return [
    `${line.end === RoundEnd.OUT ? "" : `${result.fish} `}${whoWon}:`,
    `${describeKnockout(line) ?? (clauses.join(", ") || whyNothing(seating, line))}.`,
  ];
}

function describeEntry(seating: Seating, line: SheetLine, side: number): string | undefined {
  const { result } = words();
  const { written = 0, charge = 0, eggs = 0, hung = 0, wiped = 0 } = line.sides[side] ?? {};
  const subject = subjectOf(seating, [side]);
  if (wiped) return result.wiped(...subject, wiped);
  if (hung) return result.hangs(...subject, line.after?.hanging[side] ?? hung);
  if (!written) return undefined;
  const wasHanging = written > charge + eggs;
  const extra = eggs
    ? wasHanging
      ? result.withBoth
      : result.withEggs
    : wasHanging
      ? result.withHanging
      : "";
  return `${result.writes(...subject, written)} ${extra}`.trim();
}

function whyNothing({ rules }: Seating, line: SheetLine): string {
  const { result } = words();
  const eggs = line.after?.eggs ?? 0;
  if (eggs > (line.before?.eggs ?? 0)) return result.eggs(eggs);
  // Only in Sea Kozel does a winner have a charge, which is its gain.
  const winner = line.sides.find(({ won }) => won);
  const gain = winner ? winner.charge + winner.eggs : 0;
  return gain ? result.tooFew(gain, rules?.threshold ?? 0) : result.nothing;
}

/** Says why a round of Sea Kozel ended the match at once, if it did. */
export function describeKnockout(line: SheetLine): string | undefined {
  const { result } = words();
  const held = line.sides.find(({ won }) => !won)?.worth ?? 0;
  return {
    [Knockout.UNSPECIFIED]: undefined,
    [Knockout.BALD]: result.bald,
    [Knockout.STAKE_WON]: result.stakeWon,
    [Knockout.STAKE_LOST]: result.stakeLost(held),
    [Knockout.SIX]: result.six(held),
  }[line.knockout];
}
