import { type Place, type Table, TableState } from "../gen/kozel/v1/lobby_pb";

export function isFree(place: Place | undefined): boolean {
  return !!place && !place.player && !place.bot && !place.keptFor;
}

/** The seats that a player can take. Somebody whose seat is kept has no choice. */
export function seatsFor({ places }: Table, playerId: string | undefined): number[] {
  const kept = places.findIndex(({ keptFor }) => keptFor && keptFor.id === playerId);
  return kept >= 0 ? [kept] : [...places.keys()].filter((seat) => isFree(places[seat]));
}

/** The others' places that the seated reader may free. The server holds the same rule. */
export function placesToFree({
  places,
  yourSeat,
  hostId,
  tournamentId,
  arrangementId,
  public: open,
}: Table): Place[] {
  if (yourSeat === undefined || tournamentId || arrangementId) return [];
  const isHost = places[yourSeat]?.player?.id === hostId;
  return places.filter(
    ({ player, keptFor, away }, seat) =>
      seat !== yourSeat && (player || keptFor) && (isHost || (!open && (keptFor || away))),
  );
}

/** Whether the reader's match is in play, and their seat is still theirs. */
export function isInPlay({ state, places, yourSeat }: Table): boolean {
  return state === TableState.PLAYING && !places[yourSeat ?? -1]?.givenUp;
}

/** Where a player can sit and have the seat opposite kept for the partner. Their own seat comes first. */
export function seatWithPartner(table: Table, playerId: string, partnerId: string): number | undefined {
  const { places, rules, yourSeat } = table;
  const hasPlace = places.some(({ player, keptFor }) => (player ?? keptFor)?.id === partnerId);
  if (!rules?.pairs || hasPlace) return undefined;
  const free = seatsFor(table, playerId);
  const seats = yourSeat === undefined ? free : [yourSeat, ...free];
  return seats.find((seat) => isFree(places[(seat + 2) % 4]));
}
