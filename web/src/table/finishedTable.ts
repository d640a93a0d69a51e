import { useEffect, useState } from "preact/hooks";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import { useTableChanges } from "../lobby/tableChanges";
import { lobby } from "../net/api";
import { hints } from "../net/subscriptions";
import { type Loaded, useLoaded } from "../ui/request";

const SOON_MS = 1000;

/** The lobby's table once the match is `over` and the lobby has heard so: the tally, and what follows. */
export function useFinishedTable(tableId: string, over: boolean): Loaded<Table> {
  const [changes, setChanges] = useState(0);
  const refresh = () => setChanges((count) => count + 1);
  useTableChanges(over ? tableId : undefined, refresh);
  const { value: table, fault } = useLoaded(
    async () => (over ? (await lobby.getTable({ tableId })).table : undefined),
    over && `${changes} ${hints.value}`,
  );
  const finished = table?.state === TableState.FINISHED;
  useEffect(() => {
    if (!table || finished) return;
    const timer = setTimeout(refresh, SOON_MS);
    return () => clearTimeout(timer);
  }, [table]);
  return { value: finished ? table : undefined, fault };
}
