import type { QueuePlace } from "../gen/kozel/v1/queue_pb";
import { words } from "../messages/language";
import { myId } from "../net/session";
import { partnerIn, playerName } from "../players/names";
import { describeValue } from "../rules/describe";

/** Describes a search in one line: "Kozel · Rated · partner: Nurlan". */
export function describeSearch({ variant, rated, pair }: QueuePlace): string {
  const { matchmaking, settings, site } = words();
  return [
    describeValue("variant", variant, settings),
    rated ? matchmaking.rated : matchmaking.casual,
    ...(pair ? [site.partnerOf(playerName(partnerIn(pair, myId.value)))] : []),
  ].join(" · ");
}
