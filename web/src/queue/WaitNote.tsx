import { isoDate } from "../device/days";
import { dayOf } from "../device/localTime";
import { type WaitNote as Note, WaitNoteKind } from "../gen/kozel/v1/queue_pb";
import { describeDate } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { inbox, ownTable } from "../net/inbox";
import { useMyPeople } from "../players/myPeople";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Notice, type NoticeAction } from "../ui/Notice";
import { goTo, path } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { timeAfter } from "./describe";
import { dismissNotes, joinQueue, lastSearch } from "./search";
import { canRepeat } from "./searchEvents";

/** Says what happened to a wait while the player was away, how it stands now, and what they can do. */
export function WaitNote({ note: { kind, tableId, secondsAgo } }: { note: Note }) {
  const { matchmaking, pool, site } = words();
  const { waiting } = pageWords();
  const { busy, fault, run } = useRequest();
  const search = lastSearch();
  const pairs = useMyPeople(!tableId && !!search.pairId).value?.pairs ?? [];
  const { queue, at, tables, tournamentCalls } = inbox.value;
  const texts: Partial<Record<string, string>> = waiting.notes;
  const seated = !!ownTable(tableId);
  const actions: NoticeAction[] = [[site.close, dismissNotes]];
  const isOfLoss = kind === WaitNoteKind.MATCH_LOST;
  // The lost table's own page says more, and whoever has another table needs no way back to it.
  if (isOfLoss && path.value === `/t/${tableId}`) return null;
  const hasMovedOn = isOfLoss && tables.length + tournamentCalls.length > 0;
  if (tableId && !hasMovedOn && path.value !== `/t/${tableId}`) {
    actions.push([pool.toTable, () => goTo(`/t/${tableId}`), "primary"]);
  } else if (!tableId && !queue && canRepeat(search, pairs)) {
    actions.push([matchmaking.lookAgain, () => run(() => joinQueue(search)), "primary"]);
  }
  const now = tableId ? seated && waiting.stillSeated : queue ? waiting.stillLooking : waiting.notLooking;
  const day = dayOf(at - secondsAgo * 1000);
  return (
    <>
      <Notice actions={actions} busy={busy}>
        {texts[WaitNoteKind[kind] ?? ""] ?? waiting.notes.UNSPECIFIED} {now}
        <small>
          {day !== dayOf(Date.now()) && `${describeDate(isoDate(day))}, `}
          {timeAfter(-secondsAgo, at)}
        </small>
      </Notice>
      <ErrorMessage fault={fault} />
    </>
  );
}
