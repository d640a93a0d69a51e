import { useEffect } from "preact/hooks";
import { isFree } from "../game/seating";
import type { Table } from "../gen/kozel/v1/lobby_pb";
import { BookedTables } from "../meetings/PlanRow";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { inbox } from "../net/inbox";
import { resource } from "../net/resource";
import { myId } from "../net/session";
import { socket } from "../net/socket";
import { hall, hallShown } from "../net/subscriptions";
import { signedName } from "../players/names";
import { describeGame } from "../rules/describe";
import { SmallTable } from "../seats/SmallTable";
import { LinkRow } from "../ui/LinkRow";
import { tableTags } from "./tableTags";
import "./Hall.css";

/** The public tables. */
export function Hall() {
  const { matchmaking, pool, site } = words();
  useEffect(() => {
    hallShown.value = true;
    // A socket takes several round trips to open, so the first hall is fetched, in one.
    const first = resource(() => lobby.getHall({}), {
      retryIf: () => false,
      onValue(answer) {
        hall.value ??= answer.hall;
      },
    });
    first.start();
    return () => {
      first.stop();
      hallShown.value = false;
      hall.value = undefined;
    };
  }, []);

  if (!hall.value) return null;
  const online = hall.value.playersOnline - (myId.value ? 1 : 0);
  const booked = hall.value.bookedTables.filter(
    ({ bookingId }) => !inbox.value.plans.some((mine) => mine.bookingId === bookingId),
  );
  const open = othersOf(hall.value.openTables);
  const free = ({ places }: Table) => matchmaking.freeSeats(places.filter(isFree).length);
  const playing = othersOf(hall.value.playingTables);
  return (
    <div class="stack hall">
      {socket.lost.value && <p class="note">{site.retrying}</p>}
      {open.length > 0 && (
        <>
          <h2>{matchmaking.openTables}</h2>
          <Tables tables={open} detail={free} />
        </>
      )}
      <BookedTables plans={booked} />
      {playing.length > 0 && (
        <>
          <h2>{matchmaking.watchTables}</h2>
          <Tables tables={playing} detail={() => matchmaking.watch} />
        </>
      )}
      {online > 0 && <p class="hint centred">{pool.othersOnline(online)}</p>}
    </div>
  );
}

function othersOf(tables: Table[]): Table[] {
  return tables.filter(({ id }) => !inbox.value.tables.some((mine) => mine.id === id));
}

export function Tables({ tables, detail }: { tables: Table[]; detail(table: Table): string }) {
  const { settings } = words();
  return (
    <ul class="rows in-columns">
      {tables.map((table) => (
        <LinkRow
          key={table.id}
          class="row hall-row"
          href={`/t/${table.id}`}
          picture={<SmallTable table={table} />}
        >
          <b>{describeGame(table.rules, settings)}</b>
          <span class="hint two-lines">
            {table.places.flatMap(({ player }) => (player ? [signedName(player)] : [])).join(", ")}
          </span>
          <small class="call">{[detail(table), ...tableTags(table)].join(" · ")}</small>
        </LinkRow>
      ))}
    </ul>
  );
}
