import { useEffect } from "preact/hooks";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import { useTableChanges } from "../lobby/tableChanges";
import { lobby } from "../net/api";
import { type Loaded, useResource } from "../net/resource";

const SOON_MS = 1000;

/**
 * Fetches the lobby's table once the match is `over` and the lobby knows it, for the tally and the next
 * table.
 */
export function useFinishedTable(tableId: string, over: boolean): Loaded<Table> {
  const {
    value: table,
    fault,
    refresh,
  } = useResource(
    async () => (over ? (await lobby.getTable({ tableId })).table : undefined),
    [tableId, over],
    // The invitation to one more match comes by the inbox.
    { topics: over ? ["inbox"] : [] },
  );
  useTableChanges(over ? tableId : undefined, refresh);
  const finished = table?.state === TableState.FINISHED;
  useEffect(() => {
    if (!table || finished) return;
    const timer = setTimeout(refresh, SOON_MS);
    return () => clearTimeout(timer);
  }, [table]);
  return { value: finished ? table : undefined, fault };
}
