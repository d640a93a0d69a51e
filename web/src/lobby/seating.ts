import type { Place, Table } from "../gen/kozel/v1/lobby_pb";

export function isOpenTo(place: Place | undefined, playerId: string | undefined): boolean {
  return !!place && !place.player && !place.bot && (!place.keptFor || place.keptFor.id === playerId);
}

/** Where a player can sit and have the seat opposite kept for the partner. Their own seat comes first. */
export function seatWithPartner(table: Table, playerId: string, partnerId: string): number | undefined {
  const { places, rules, yourSeat } = table;
  const hasPlace = places.some(({ player, keptFor }) => (player ?? keptFor)?.id === partnerId);
  if (!rules?.pairs || hasPlace) return undefined;
  const free = [...places.keys()].filter((seat) => isOpenTo(places[seat], playerId));
  const seats = yourSeat === undefined ? free : [yourSeat, ...free];
  return seats.find((seat) => isOpenTo(places[(seat + 2) % 4], partnerId));
}
