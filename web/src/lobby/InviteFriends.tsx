import { occupantsOf } from "../game/seating";
import type { Table } from "../gen/kozel/v1/lobby_pb";
import { InvitationKind, type ListMyPeopleResponse, Regard } from "../gen/kozel/v1/people_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { words } from "../messages/language";
import { people } from "../net/api";
import { retryBriefly } from "../net/retry";
import { invalidate } from "../net/topics";
import { playerName } from "../players/names";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Fold } from "../ui/Fold";
import { useRequest } from "../ui/request";

/** The friends who have no seat here yet. An invitation also calls those who are offline, if it can. */
export function InviteFriends({ table, mine }: { table: Table; mine: ListMyPeopleResponse }) {
  const { matchmaking } = words();
  const { busy, fault, run } = useRequest();
  const friends = mine.people.filter(({ regard }) => regard === Regard.FRIEND);
  const placed = occupantsOf(table).map((occupant) => occupant?.id);
  const free = (wanted: boolean) =>
    friends.flatMap(({ player, online }) =>
      player && online === wanted && !placed.includes(player.id) ? [player] : [],
    );
  const [online, offline] = [free(true), free(false)];

  const invite = async (value: string) => {
    const request = {
      kind: InvitationKind.TABLE,
      whom: { case: "playerId" as const, value },
      tableId: table.id,
    };
    await retryBriefly(() => people.invite(request));
    invalidate("people");
  };
  const list = (players: Player[]) => (
    <ul class="entries">
      {players.map((player) => {
        const sent = mine.sent.some(
          ({ tableId, recipient }) => tableId === table.id && recipient?.id === player.id,
        );
        return (
          <li key={player.id}>
            <b>{playerName(player)}</b>
            <button
              type="button"
              class="button"
              aria-label={`${sent ? matchmaking.invited : matchmaking.invite}: ${playerName(player)}`}
              disabled={busy || sent}
              onClick={() => run(() => invite(player.id))}
            >
              {sent ? matchmaking.invited : matchmaking.invite}
            </button>
          </li>
        );
      })}
    </ul>
  );
  return (
    <>
      {online.length > 0 && <h3>{matchmaking.friendsOnline}</h3>}
      {online.length > 0 && list(online)}
      {offline.length > 0 && <Fold title={matchmaking.friendsOffline}>{list(offline)}</Fold>}
      <ErrorMessage fault={fault} />
    </>
  );
}
