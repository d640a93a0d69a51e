import { bearing } from "../game/sides";
import { type Reason, ReasonKind } from "../gen/kozel/v1/review_pb";
import { pageWords, words } from "../messages/language";
import type { Situation } from "./situation";

// The bot's figures, in words.

/** The denominators that people use. Of two that fit equally well, the first is taken. */
const OUT_OF = [2, 3, 4, 5, 10];
const IN_POINTS = [ReasonKind.HEAVY_HAND, ReasonKind.POINTS];

/** "4 times in 5". It says "never" or "every time" only of exactly 0 or 1. */
export function howOften(share: number): string {
  const { position: text } = pageWords();
  if (share < 0.05) return share > 0 ? text.hardlyEver : text.never;
  if (share >= 0.95) return share < 1 ? text.almostAlways : text.always;
  const error = (of: number) => Math.abs(Math.round(share * of) / of - share);
  const of = OUT_OF.reduce((best, other) => (error(other) < error(best) - 1e-9 ? other : best));
  return text.timesIn(Math.round(share * of), of);
}

/** A whole percentage, which is 0 or 100 only for a certainty. */
export function percent(share: number): string {
  const rounded = Math.round(100 * share);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

export function suitNames(suits: readonly number[], form: "suits" | "missingSuits"): string {
  const names = suits.map((suit) => pageWords().position[form][suit]);
  return names.join(names.length === 2 ? words().table.and : ", ");
}

/** A reason's sentence and figures. There is none for a kind that a later release has added. */
export function describeReason(reason: Reason, situation: Situation) {
  const { position: text } = pageWords();
  const { kind, drew, suits, tile, seat = 0, played, better } = reason;
  const wording = kind === ReasonKind.UNSPECIFIED ? undefined : text.reasons[kind];
  if (!wording) return undefined;
  const [usual, counts] = wording;
  const byDrawing = kind === ReasonKind.PARTNER_KNOCKED ? text.partnerDrew : text.opponentDrew;
  const says: typeof usual = drew ? byDrawing : usual;
  const often = howOften(kind === ReasonKind.MAKES_FISH ? better : played);
  const figure = (value: number) => (IN_POINTS.includes(kind) ? `${Math.round(value)}` : percent(value));
  const what = tile || suitNames(suits, kind === ReasonKind.LAST_OF_SUIT ? "missingSuits" : "suits");
  return {
    sentence: says(what, opponentAt(situation, seat), often),
    counts,
    played: figure(played),
    better: figure(better),
  };
}

/** Names an opponent by where they sit, since a name cannot be declined and a puzzle has none. */
function opponentAt({ seats, yourSeat }: Situation, seat: number): string {
  const { opponents } = pageWords().position;
  const place = bearing(seat, yourSeat, seats.length);
  return seats.length === 2 || place === "near" ? opponents.only : opponents[place];
}
