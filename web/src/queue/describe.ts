import { clockTime } from "../device/localTime";
import type { QueuePlace, ReadyCheck } from "../gen/kozel/v1/queue_pb";
import { words } from "../messages/language";
import { inbox, ownTable } from "../net/inbox";
import { myId } from "../net/session";
import { partnerIn, playerName } from "../players/names";
import { describeGame, describeValue } from "../rules/describe";
import { othersInQueue, type WaitingCount } from "./waitingCount";

/** Describes a search in one line: "Kozel · Rated · partner: Nurlan". */
export function describeSearch({ variant, rated, pair, anyGame, acceptCasual }: QueuePlace): string {
  const { matchmaking, pool, settings, site } = words();
  return [
    anyGame ? pool.anyGame : describeValue("variant", variant, settings),
    rated ? (acceptCasual ? pool.ratedOrNot : matchmaking.rated) : matchmaking.casual,
    ...(pair ? [site.partnerOf(playerName(partnerIn(pair, myId.value)))] : []),
  ].join(" · ");
}

/** Describes the game that a ready check is for: "Osel, two pairs · Casual". */
export function describeCheck({ id, seats, variant, rated }: ReadyCheck): string {
  const { matchmaking, settings } = words();
  const { queue } = inbox.value;
  if (!seats && queue) return describeSearch(queue);
  const rules = ownTable(id)?.rules ?? { variant, players: seats, pairs: seats === 4 };
  return `${describeGame(rules, settings)} · ${rated ? matchmaking.rated : matchmaking.casual}`;
}

/** Says who else is here, or else `nobody`, and who can be called. */
export function describeWaiting(
  { here, callable }: WaitingCount,
  nobody: string,
  some: (count: number) => string,
) {
  return [here ? some(here) : nobody, ...(callable ? [words().pool.callable(callable)] : [])].join(" · ");
}

export function describeOthers(place: QueuePlace): string {
  const { pool } = words();
  return describeWaiting(othersInQueue(place), place.pair ? pool.onlyYouTwo : pool.onlyYou, pool.othersHere);
}

/** The time of day, so many seconds after `from`. */
export function timeAfter(seconds: number, from: number): string {
  return clockTime(from + seconds * 1000);
}
