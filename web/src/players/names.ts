import type { Pair, Player } from "../gen/kozel/v1/player_pb";
import { words } from "../messages/language";

export function playerName(player: Player | undefined): string {
  return player?.name || words().talk.deletedPlayer;
}

/** Returns a player's name, marked if it is a guest's, since a guest may type any name. */
export function signedName(player: Player | undefined): string {
  return isGuest(player) ? `${playerName(player)} (${words().talk.guest})` : playerName(player);
}

export function isGuest(player: Player | undefined): boolean {
  return !!player?.guest && !!player.name;
}

export function partnersOf(pair: Pair | undefined): string {
  return pair?.players.map(playerName).join(words().table.and) ?? "";
}

export function pairName(pair: Pair | undefined): string {
  return pair?.name || partnersOf(pair);
}

export function partnerIn(pair: Pair | undefined, playerId: string | undefined): Player | undefined {
  return pair?.players.find(({ id }) => id !== playerId);
}
