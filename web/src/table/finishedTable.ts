import { useEffect, useState } from "preact/hooks";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import { followTable } from "../lobby/tableChanges";
import { lobby } from "../net/api";
import { type Loaded, resource } from "../net/resource";
import { socket } from "../net/socket";

/** The socket nearly always brings the finished table sooner. */
const FETCH_AFTER_MS = 1000;

/** The lobby's table once the match is `over` and the lobby knows it, for the tally and the next table. */
export function useFinishedTable(tableId: string, over: boolean): Loaded<Table> {
  const [loaded, setLoaded] = useState<Loaded<Table>>({});
  useEffect(() => {
    if (!over) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const fetcher = resource(async () => (await lobby.getTable({ tableId })).table, {
      onValue: show,
      onFault: (fault) => setLoaded(({ value }) => ({ value, fault })),
    });
    function show(table?: Table) {
      fetcher.stop();
      clearTimeout(timer);
      if (table?.state === TableState.FINISHED) setLoaded({ value: table });
      else timer = setTimeout(fetcher.start, FETCH_AFTER_MS);
    }
    if (socket.isOpen) show();
    else fetcher.start();
    const unfollow = followTable(tableId, show);
    return () => {
      unfollow();
      fetcher.stop();
      clearTimeout(timer);
    };
  }, [tableId, over]);
  return loaded;
}
