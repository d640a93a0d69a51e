import { TableState } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { inbox, readyCheck } from "../net/inbox";
import { useMyPeople } from "../players/myPeople";
import { ErrorMessage } from "../ui/ErrorMessage";
import { lazy } from "../ui/lazy";
import { Notice, type NoticeAction } from "../ui/Notice";
import { goTo, path } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { QueueNotice } from "./QueueStatus";
import { ConfirmedNotice } from "./ReadyCheck";
import { SmallGame } from "./SmallGame";
import { dismissNotes, joinQueue, lastEvent, unanswered } from "./search";
import { canRepeat } from "./searchEvents";

const WaitNote = lazy(async () => (await import("./WaitNote")).WaitNote);

/** The banners of a wait: what has happened to it, and that it goes on, unless the page shows that itself. */
export function WaitNotices({ brief }: { brief?: boolean }) {
  const { pool, site } = words();
  const { queue, tables, notes } = inbox.value;
  const [check, here] = [readyCheck.value, path.value];
  if (check) {
    const isShown = ["/", `/call/${check.id}`].includes(here) || unanswered.value;
    return isShown ? null : <ConfirmedNotice check={check} />;
  }
  const gathering = tables.filter(
    ({ state, tournamentId }) => state === TableState.GATHERING && !tournamentId,
  );
  const table = gathering.some(({ id }) => here === `/t/${id}`) ? undefined : gathering[0];
  return (
    <>
      {lastEvent.value ? <SearchEventNotice /> : notes[0] && <WaitNote note={notes[0]} />}
      {here !== "/" && queue && !queue.playingTableId && (
        <>
          <QueueNotice place={queue} brief={brief} />
          <SmallGame offer={queue.smallGame} />
        </>
      )}
      {here !== "/" && table && (
        <Notice actions={[[pool.toTable, () => goTo(`/t/${table.id}`)]]}>
          {site.gathering(table.places.filter(({ player }) => player).length, table.places.length)}
        </Notice>
      )}
    </>
  );
}

function SearchEventNotice() {
  const { matchmaking, site } = words();
  const { busy, fault, run } = useRequest();
  const pairs = useMyPeople(!!lastEvent.value?.search?.pairId).value?.pairs ?? [];
  if (!lastEvent.value) return null;
  const { kind, search } = lastEvent.value;
  const close = () => {
    lastEvent.value = undefined;
    // Any note is older than the event.
    dismissNotes();
  };
  const actions: NoticeAction[] = [[site.close, close]];
  if (search && canRepeat(search, pairs)) {
    const join = () => run(() => joinQueue(search));
    if (kind === "replaced") actions.push([matchmaking.backToMine, join]);
    else if (!inbox.value.queue) actions.push([matchmaking.lookAgain, join, "primary"]);
  }
  return (
    <>
      <Notice actions={actions} busy={busy}>
        {matchmaking.searchEvents[kind]}
      </Notice>
      <ErrorMessage fault={fault} />
    </>
  );
}
