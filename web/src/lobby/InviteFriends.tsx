import type { Table } from "../gen/kozel/v1/lobby_pb";
import { InvitationKind, type ListMyPeopleResponse, Regard } from "../gen/kozel/v1/people_pb";
import { words } from "../messages/language";
import { people } from "../net/api";
import { retryBriefly } from "../net/retry";
import { invalidate } from "../net/topics";
import { playerName } from "../players/names";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";

/** The friends who are online and have no seat here yet. */
export function InviteFriends({ table, mine }: { table: Table; mine: ListMyPeopleResponse }) {
  const { matchmaking } = words();
  const { busy, fault, run } = useRequest();
  const friends = mine.people.filter(({ regard }) => regard === Regard.FRIEND);
  const placed = table.places.map(({ player, keptFor }) => (player ?? keptFor)?.id);
  const free = friends.flatMap(({ player, online }) =>
    player && online && !placed.includes(player.id) ? [player] : [],
  );
  if (free.length === 0) return null;

  const invite = async (value: string) => {
    const request = {
      kind: InvitationKind.TABLE,
      whom: { case: "playerId" as const, value },
      tableId: table.id,
    };
    await retryBriefly(() => people.invite(request));
    invalidate("people");
  };
  return (
    <>
      <h3>{matchmaking.friendsOnline}</h3>
      <ul class="entries">
        {free.map((player) => {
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
      <ErrorMessage fault={fault} />
    </>
  );
}
