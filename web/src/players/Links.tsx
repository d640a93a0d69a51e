import type { Pair, Player } from "../gen/kozel/v1/player_pb";
import { pairName, signedName } from "./names";

export function PlayerLink({ player }: { player: Player | undefined }) {
  if (!player?.name) return <span class="faint">{signedName(player)}</span>;
  return <a href={`/players/${player.id}`}>{signedName(player)}</a>;
}

export function PairLink({ pair }: { pair: Pair | undefined }) {
  return <a href={`/pairs/${pair?.id}`}>{pairName(pair)}</a>;
}
