import { tellValue } from "../game/settings";
import type { QueuePlace } from "../gen/kozel/v1/queue_pb";
import { words } from "../messages/language";
import { myId } from "../net/session";
import { partnerIn, playerName } from "../players/names";

/** "Kozel · Rated · partner: Nurlan". */
export function tellWait({ variant, rated, pair }: QueuePlace): string {
  const { finding, settings, site } = words();
  return [
    tellValue("variant", variant, settings),
    rated ? finding.rated : finding.casual,
    ...(pair ? [site.partnerOf(playerName(partnerIn(pair, myId.value)))] : []),
  ].join(" · ");
}
