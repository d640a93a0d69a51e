import { isFree, isFull } from "../game/seating";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import type { GetTablePoolResponse } from "../gen/kozel/v1/pool_pb";
import { words } from "../messages/language";
import { pool as poolApi } from "../net/api";
import { inbox, readyCheck } from "../net/inbox";
import { useResource } from "../net/resource";
import { CallMe } from "../queue/CallMe";
import { describeWaiting } from "../queue/describe";
import { Timer } from "../queue/Timer";
import { useHasElapsed } from "../ui/ticks";

const POLL_MS = 3000;
/** At a busy site a table fills sooner than this, and asking would double its calls. */
const FIRST_POLL_MS = 10_000;

/** `at` is when it was true, by this device's clock. */
type Pool = GetTablePoolResponse & { at: number };

/** Polls for who could fill the table, and who is awaited. A private table polls only once it is full. */
export function useTablePool(table: Table) {
  const isWaiting = table.yourSeat !== undefined && table.state === TableState.GATHERING;
  const hasWaited = useHasElapsed(FIRST_POLL_MS);
  const mayFillFromQueue = table.public && (hasWaited || table.heldSeats > 0);
  const needed = isWaiting && !table.tournamentId && (mayFillFromQueue || isFull(table));
  return useResource(
    async () =>
      needed ? { ...(await poolApi.getTablePool({ tableId: table.id })), at: Date.now() } : undefined,
    [table.id, needed, needed && isFull(table), table.heldSeats],
    { pollMs: needed ? POLL_MS : undefined },
  );
}

/** For a seated player: who may yet come, and the offer to be called. */
export function TablePool({ table, pool }: { table: Table; pool?: Pool }) {
  const text = words().pool;
  const hasRoom = table.places.some(isFree);

  const call = inbox.value.seatCalls.find(({ tableId }) => tableId === table.id);
  // A player who is in the ready check has its banner.
  if (readyCheck.value || (isFull(table) && !pool?.awaited)) return null;
  return (
    <div class="stack">
      {pool?.awaited ? (
        <p class="note" role="status">
          {text.awaited(pool.awaited)} · <Timer at={pool.at + pool.msLeft} />
        </p>
      ) : (
        hasRoom &&
        pool?.others && (
          <p class="hint centred" role="status">
            {text.queueFills}
            <br />
            {describeWaiting(pool.others, text.nobodyLooks, text.lookingNow)}
          </p>
        )
      )}
      {!isFull(table) && <CallMe tableId={table.id} call={call} label={text.callWhenFull} />}
    </div>
  );
}
