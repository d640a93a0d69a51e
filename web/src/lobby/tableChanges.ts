import { useEffect } from "preact/hooks";
import { socket } from "../net/socket";

/** Calls `onChange` whenever the lobby's table may have changed, and once at the start. */
export function useTableChanges(tableId: string | undefined, onChange: () => void): void {
  useEffect(() => {
    if (!tableId) return;
    return socket.listen({
      onConnect: () => socket.send({ case: "follow", value: { tableId } }),
      receive: ({ body }) => body.case === "tableChanged" && body.value.tableId === tableId && onChange(),
    });
  }, [tableId]);
}
