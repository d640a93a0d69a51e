import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { DeadEnd, Page } from "../frame/Page";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { TableState } from "../gen/kozel/v1/lobby_pb";
import { Gathering } from "../lobby/WaitingRoom";
import { words } from "../messages/language";
import { willPass } from "../net/api";
import { socket } from "../net/socket";
import { Conversation } from "../talk/conversation";
import { inWords, Waiting } from "../ui/ErrorMessage";
import { Refused } from "../ui/Notice";
import { Table } from "./Table";
import { Visit } from "./tableSession";

export function TablePage({ tableId }: { tableId: string }) {
  const visit = useMemo(() => new Visit(tableId), [tableId]);
  useLayoutEffect(() => {
    visit.begin();
    return () => visit.end();
  }, [visit]);

  const live = visit.live.value;
  const view = live?.view.value;
  const known = view ?? visit.table.value;
  const talking = known?.yourSeat !== undefined && !known.practice;
  const conversation = useMemo(() => new Conversation(tableId), [tableId]);
  useEffect(() => (talking ? conversation.follow() : undefined), [conversation, talking]);
  // Whether free text is allowed changes as the match begins and ends.
  useEffect(conversation.fetch, [!!view, !!view?.outcome]);

  if (live && view) {
    return (
      <Table live={live} view={view} conversation={talking ? conversation : undefined} onRetry={visit.look} />
    );
  }
  return (
    <Page wide>
      <BeforePlay visit={visit} conversation={conversation} />
    </Page>
  );
}

function BeforePlay({ visit, conversation }: { visit: Visit; conversation: Conversation }) {
  const { site, table: seatWords } = words();
  const [live, table, fault] = [visit.live.value, visit.table.value, visit.fault.value];
  if (fault && !willPass(fault)) {
    return <DeadEnd>{fault.code === ErrorCode.NOT_FOUND ? site.noTable : inWords(fault)}</DeadEnd>;
  }
  if (live?.shutOut.value) return <Refused fault={live.shutOut.value} onRetry={visit.look} />;
  if (live) {
    const text = socket.lost.value ? seatWords.reconnecting : seatWords.connecting;
    return <Waiting fault={fault} text={live.interrupted.value ? seatWords.interrupted : text} />;
  }
  if (!table) return <Waiting fault={fault} />;
  if (table.state !== TableState.GATHERING && table.yourSeat === undefined) {
    return <DeadEnd>{site.startedWithoutYou}</DeadEnd>;
  }
  return (
    <>
      {fault && <p class="note">{site.retrying}</p>}
      <Gathering table={table} conversation={conversation} onChange={visit.look} />
    </>
  );
}
