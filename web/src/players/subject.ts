/** A player or a pair, as the API names one. */
export type Subject = { case: "playerId"; value: string } | { case: "pairId"; value: string };
