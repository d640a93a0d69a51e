import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { Page } from "../frame/Page";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { TableState } from "../gen/kozel/v1/lobby_pb";
import { WaitingRoom } from "../lobby/WaitingRoom";
import { describeFault } from "../messages/faults";
import { words } from "../messages/language";
import { ownTable } from "../net/inbox";
import { isTransient } from "../net/retry";
import { socket } from "../net/socket";
import { allowsFreeText, Conversation } from "../talk/conversation";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { lazy } from "../ui/lazy";
import { ErrorNotice } from "../ui/Notice";
import { Table } from "./Table";
import { TableSession } from "./tableSession";

const LostMatch = lazy(async () => (await import("./LostMatch")).LostMatch);

/** The page at a table's link: its waiting room, and then its match. */
export function TablePage({ tableId }: { tableId: string }) {
  const session = useMemo(() => new TableSession(tableId), [tableId]);
  useLayoutEffect(() => {
    session.start();
    return () => session.stop();
  }, [session]);

  const live = session.live.value;
  const view = live?.view.value;
  const known = view ?? session.table.value;
  const talking = known?.yourSeat !== undefined && !known.practice;
  const conversation = useMemo(() => new Conversation(tableId), [tableId]);
  const silent = (ownTable(tableId) ?? session.table.value)?.hasTalk === false;
  const freeText = !!known && allowsFreeText(tableId, (known.public || known.rated) && !view?.outcome);
  useEffect(() => (talking ? conversation.follow(silent) : undefined), [conversation, talking]);
  useEffect(() => void (talking && !silent && conversation.startIfIdle()), [silent]);
  useEffect(() => conversation.setFreeText(freeText), [conversation, freeText]);

  if (session.missing.value) {
    return (
      <Page>
        <LostMatch table={session.missing.value.table} />
      </Page>
    );
  }
  if (live && view) {
    return (
      <Table
        live={live}
        view={view}
        conversation={talking ? conversation : undefined}
        onRetry={session.refresh}
      />
    );
  }
  return (
    <Page wide>
      <BeforePlay session={session} conversation={conversation} />
    </Page>
  );
}

function BeforePlay({ session, conversation }: { session: TableSession; conversation: Conversation }) {
  const { site, table: seatWords } = words();
  const [live, table, fault] = [session.live.value, session.table.value, session.fault.value];
  if (fault && !isTransient(fault)) {
    return <DeadEnd>{fault.code === ErrorCode.NOT_FOUND ? site.noTable : describeFault(fault)}</DeadEnd>;
  }
  if (live?.socketFault.value)
    return <ErrorNotice fault={live.socketFault.value} onRetry={session.refresh} />;
  if (live?.gone.value) return <Loading fault={fault} text={seatWords.gone} />;
  if (live) {
    const text = socket.lost.value ? seatWords.reconnecting : seatWords.connecting;
    return <Loading fault={fault} text={live.interrupted.value ? seatWords.interrupted : text} />;
  }
  if (!table) return <Loading fault={fault} />;
  if (table.state !== TableState.GATHERING && table.yourSeat === undefined) {
    return <DeadEnd>{site.startedWithoutYou}</DeadEnd>;
  }
  return (
    <>
      {fault && <p class="note">{site.retrying}</p>}
      <WaitingRoom table={table} conversation={conversation} onChange={session.update} />
    </>
  );
}
