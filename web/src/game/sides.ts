import type { Rules } from "../gen/kozel/v1/rules_pb";

/** The seats of each side. */
export function sides(rules: Rules | undefined): number[][] {
  const seats = Array.from({ length: rules?.players ?? 0 }, (_, seat) => seat);
  return rules?.pairs
    ? [0, 1].map((side) => seats.filter((seat) => sideOf(rules, seat) === side))
    : seats.map((seat) => [seat]);
}

/** The seats of the given sides, in one list. */
export function seatsOf(rules: Rules | undefined, ...wanted: number[]): number[] {
  return wanted.flatMap((side) => sides(rules)[side] ?? []);
}

export function sideOf(rules: Rules | undefined, seat: number): number {
  return rules?.pairs ? seat % 2 : seat;
}

export function isPartner({ rules, yourSeat }: { rules?: Rules; yourSeat?: number }, seat: number): boolean {
  return !!rules?.pairs && yourSeat !== undefined && seat === partnerSeat(yourSeat);
}

/** The partner's seat, in a game of pairs. */
export function partnerSeat(seat: number): number {
  return (seat + 2) % 4;
}

export type Bearing = "near" | "left" | "across" | "right";

const CLOCKWISE: Record<number, Bearing[]> = {
  2: ["near", "across"],
  3: ["near", "left", "right"],
  4: ["near", "left", "across", "right"],
};

/** Where `seat` is for someone who sits in `viewer`. */
export function bearing(seat: number, viewer: number, players: number): Bearing {
  return CLOCKWISE[players]?.[(seat - viewer + players) % players] ?? "near";
}
