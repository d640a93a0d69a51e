import { seatsOf, sideOf, sides } from "../game/sides";
import type { Rules } from "../gen/kozel/v1/rules_pb";
import type { Seat } from "../gen/kozel/v1/table_pb";
import { words } from "../messages/language";
import { playerName } from "../players/names";

/** Who sits at a table: a view of it, or its summary in the history. */
export interface Seating {
  rules?: Rules;
  seats: Partial<Pick<Seat, "player" | "bot">>[];
  yourSeat?: number;
}

export function nameOf({ seats }: Seating, seat: number): string {
  const { table } = words();
  const player = seats[seat]?.player;
  // In a match file, players have no ids, and need not have names.
  if (player?.id) return playerName(player);
  const unnamed = seats[seat]?.bot ? table.botName : table.seatName;
  return player?.name || unnamed(seat + 1);
}

export function namesOf(seating: Seating, seats: readonly number[]): string {
  const names = seats.map((seat) => nameOf(seating, seat));
  return names.join(names.length === 2 ? words().table.and : ", ");
}

/** Names a side, briefly enough for the head of a column. */
export function sideName(seating: Seating, side: number): string {
  const { rules, yourSeat } = seating;
  if (!rules?.pairs || yourSeat === undefined) return namesOf(seating, seatsOf(rules, side));
  return side === sideOf(rules, yourSeat) ? words().sheet.us : words().sheet.them;
}

/** Returns the sides, with the reader's own first. */
export function sidesInOrder({ rules, yourSeat = 0 }: Seating): number[] {
  return sides(rules).map((_, index, all) => (index + sideOf(rules, yourSeat)) % all.length);
}

/** Returns the class that colours a side. The reader's own side always has the same colour. */
export function sideClass(seating: Seating, side: number): string {
  return `side-${sidesInOrder(seating).indexOf(side)}`;
}
