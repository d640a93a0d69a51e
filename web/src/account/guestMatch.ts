import { isInPlay } from "../game/seating";
import { inbox } from "../net/inbox";
import { me } from "../net/session";

/**
 * Whether a guest is in a match. If they signed in as somebody else, they would have no way back to their
 * seat.
 */
export function isGuestInMatch(): boolean {
  return !!me.value?.guest && inbox.value.tables.some((table) => isInPlay(table) && !table.practice);
}
