import { houseRules } from "../game/settings";
import type { Table } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { siteInfo } from "../net/session";

/** What a player should know before sitting down: that the table is rated, or has house rules. */
export function tableTags({ rated, rules }: Table): string[] {
  const { matchmaking } = words();
  const presets = siteInfo.value?.presets;
  const hasHouseRules = presets && rules && houseRules(rules, presets).length > 0;
  return [...(rated ? [matchmaking.rated] : []), ...(hasHouseRules ? [matchmaking.houseRules] : [])];
}
