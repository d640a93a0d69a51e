import type { Rules } from "../gen/kozel/v1/rules_pb";

/** The seats of each side. */
export function sides(rules: Rules | undefined): number[][] {
  const seats = Array.from({ length: rules?.players ?? 0 }, (_, seat) => seat);
  return rules?.pairs
    ? [0, 1].map((side) => seats.filter((seat) => sideOf(rules, seat) === side))
    : seats.map((seat) => [seat]);
}

export function sideOf(rules: Rules | undefined, seat: number): number {
  return rules?.pairs ? seat % 2 : seat;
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
