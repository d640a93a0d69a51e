import { useEffect, useMemo } from "preact/hooks";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { TableState } from "../gen/kozel/v1/lobby_pb";
import { Gathering } from "../lobby/Gathering";
import { words } from "../messages/language";
import { willPass } from "../net/api";
import { DeadEnd, Page } from "../site/Page";
import { inWords, Waiting } from "../site/Trouble";
import { Refused } from "./Notices";
import { Table } from "./Table";
import { Visit } from "./visit";

export function TablePage({ tableId }: { tableId: string }) {
  const visit = useMemo(() => new Visit(tableId), [tableId]);
  useEffect(() => {
    visit.begin();
    return () => visit.end();
  }, [visit]);

  const live = visit.live.value;
  if (live?.view.value) return <Table live={live} view={live.view.value} onRetry={visit.look} />;
  return (
    <Page wide>
      <BeforePlay visit={visit} />
    </Page>
  );
}

function BeforePlay({ visit }: { visit: Visit }) {
  const { site, table: seatWords } = words();
  const [live, table, fault] = [visit.live.value, visit.table.value, visit.fault.value];
  if (fault && !willPass(fault)) {
    return <DeadEnd>{fault.code === ErrorCode.NOT_FOUND ? site.noTable : inWords(fault)}</DeadEnd>;
  }
  if (live?.socket.refusal.value) return <Refused fault={live.socket.refusal.value} onRetry={visit.look} />;
  if (live) {
    const text = live.socket.lost.value ? seatWords.reconnecting : seatWords.connecting;
    return <Waiting fault={fault} text={live.interrupted.value ? seatWords.interrupted : text} />;
  }
  if (!table) return <Waiting fault={fault} />;
  if (table.state !== TableState.GATHERING && table.yourSeat === undefined) {
    return <DeadEnd>{site.startedWithoutYou}</DeadEnd>;
  }
  return (
    <>
      {fault && <p class="note">{site.retrying}</p>}
      <Gathering table={table} onChange={visit.look} />
    </>
  );
}
