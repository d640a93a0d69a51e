import { seatsOf } from "../game/sides";
import { RoundEnd, type SheetLine, type SideEntry } from "../gen/kozel/v1/round_pb";
import type { Rules } from "../gen/kozel/v1/rules_pb";
import type { Messages } from "../messages/catalogue";

// Puts a line of the score sheet into words. Every number is the server's.

type Words = Messages["sheet"];

const NO_BREAK = "\u00a0";

/** "7 + 15 = 22", or just "22" if there is nothing to add. */
function sum(terms: readonly (number | undefined)[], total = 0): string {
  const shown = terms.filter(Boolean);
  return shown.length > 1 ? `${shown.join(" + ")} = ${total}`.replaceAll(" ", NO_BREAK) : `${total}`;
}

export function explainSide(line: SheetLine, side: number, rules: Rules | undefined, words: Words): string[] {
  const entry = line.sides[side];
  if (!entry) return [];
  const hands = seatsOf(rules, side).map((seat) => line.worth[seat]);
  const explain = rules?.variant === "sea" ? explainGain : explainPenalty;
  const decided = line.end !== RoundEnd.EGGS && !line.knockout;
  return [
    words.holds(sum(hands, entry.worth)),
    entry.onStake && words.wasOnStake,
    entry.won && words.wins,
    ...(decided ? explain(line, side, entry, rules?.threshold ?? 0, words) : []),
    line.after?.onStake.includes(side) && words.nextOnStake,
  ].filter((sentence) => typeof sentence === "string");
}

function explainPenalty(line: SheetLine, side: number, entry: SideEntry, threshold: number, words: Words) {
  if (entry.won) return [entry.burnt > 0 ? words.burnt(entry.burnt) : words.writesNothing];
  const { charge, eggs } = entry;
  const hanging = line.before?.hanging[side] ?? 0;
  const charged = [charge !== entry.worth && words.chargedAll(charge), eggs > 0 && words.takesEggs(eggs)];
  if (entry.hung > 0) {
    return [
      ...charged,
      words.hangs(charge, threshold, sum([hanging, charge, eggs], line.after?.hanging[side])),
    ];
  }
  if (entry.written === 0) return [...charged, words.writesNothing];
  return [
    ...charged,
    hanging > 0 && words.hangingWritten(hanging),
    words.score(sum([line.before?.score[side], charge, eggs, hanging], line.after?.score[side])),
  ];
}

function explainGain(line: SheetLine, side: number, entry: SideEntry, threshold: number, words: Words) {
  if (!entry.won) return [entry.wiped > 0 && words.wiped(entry.wiped)];
  const { charge, eggs } = entry;
  const unwritten = line.sides.some(({ wiped }) => wiped > 0) ? words.wipes : words.gainTooSmall(threshold);
  return [
    words.gains(charge),
    eggs > 0 && words.takesEggs(eggs),
    entry.written > 0
      ? words.score(sum([line.before?.score[side], charge, eggs], line.after?.score[side]))
      : unwritten,
  ];
}

/** Explains a tied fish, which concerns the whole table. */
export function explainRound(line: SheetLine, rules: Rules | undefined, words: Words): string | undefined {
  if (line.end !== RoundEnd.EGGS) return undefined;
  if (rules?.fishTie === "void") return words.tieVoid;
  return words.eggsLaid(sum([line.before?.eggs, ...line.sides.map(({ worth }) => worth)], line.after?.eggs));
}
