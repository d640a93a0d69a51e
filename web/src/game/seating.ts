import { type Place, type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { partnerSeat } from "./sides";

export function isFree(place: Place | undefined): boolean {
  return !!place && !place.player && !place.bot && !place.keptFor;
}

export function isFull({ places }: Table): boolean {
  return places.every(({ player }) => player);
}

/** For each seat, the player who sits in it or for whom it is kept. */
export function occupantsOf({ places }: Table): (Player | undefined)[] {
  return places.map(({ player, keptFor }) => player ?? keptFor);
}

/** The seat that is kept for a player, or -1. */
export function seatKeptFor({ places }: Table, playerId: string | undefined): number {
  return places.findIndex(({ keptFor }) => keptFor && keptFor.id === playerId);
}

/** The seats that a player can take. Somebody whose seat is kept has no choice. */
export function seatsFor(table: Table, playerId: string | undefined): number[] {
  const kept = seatKeptFor(table, playerId);
  return kept >= 0 ? [kept] : [...table.places.keys()].filter((seat) => isFree(table.places[seat]));
}

/** The others' places that the seated reader may free. The server has the same rule. */
export function placesToFree(table: Table): Place[] {
  const { places, yourSeat, hostId, tournamentId, arrangementId } = table;
  if (yourSeat === undefined || tournamentId || arrangementId) return [];
  const isHost = places[yourSeat]?.player?.id === hostId;
  return places.filter(
    ({ player, keptFor, away }, seat) =>
      seat !== yourSeat && (player || keptFor) && (isHost || (!table.public && (keptFor || away))),
  );
}

/** Whether the reader's match is in play, and their seat is still theirs. */
export function isInPlay({ state, places, yourSeat }: Table): boolean {
  return state === TableState.PLAYING && !places[yourSeat ?? -1]?.givenUp;
}

/** Where a player can sit and have the seat opposite kept for the partner. Their own seat comes first. */
export function seatWithPartner(table: Table, playerId: string, partnerId: string): number | undefined {
  const { places, rules, yourSeat } = table;
  const hasPlace = occupantsOf(table).some((occupant) => occupant?.id === partnerId);
  if (!rules?.pairs || hasPlace) return undefined;
  const free = seatsFor(table, playerId);
  const seats = yourSeat === undefined ? free : [yourSeat, ...free];
  return seats.find((seat) => isFree(places[partnerSeat(seat)]));
}
