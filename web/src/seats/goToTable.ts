import type { Table } from "../gen/kozel/v1/lobby_pb";
import { noteTable } from "../net/inbox";
import { goTo } from "../ui/navigation";

/** Goes to the table that a call has returned. Its page finds it in the inbox, and need not fetch it. */
export function goToTable({ table }: { table?: Table }): void {
  noteTable(table);
  goTo(`/t/${table?.id}`);
}
