import { useEffect } from "preact/hooks";
import { playCues } from "../device/feedback";
import { isFree } from "../game/seating";
import type { Booking } from "../gen/kozel/v1/meeting_pb";
import { pageWords, words } from "../messages/language";
import { lobby } from "../net/api";
import { noteTable } from "../net/inbox";
import { retryBriefly } from "../net/retry";
import { me, myId } from "../net/session";
import { invalidate } from "../net/topics";
import { ErrorMessage } from "../ui/ErrorMessage";
import { goTo } from "../ui/navigation";
import { useRequest } from "../ui/request";

/**
 * A booking whose table has opened. Sitting down takes a tap, here, on the call or on "begin now": nobody may
 * be looking at a page that is merely open.
 */
export function Opened({ booking, tapped }: { booking: Booking; tapped: boolean }) {
  const { matchmaking } = words();
  const { meetings: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const { id: tableId, table, readyPlayerIds, youMissed } = booking;
  const places = table?.places ?? [];
  const seat = places.findIndex(({ keptFor }) => keptFor && keptFor.id === myId.value);
  const missed = youMissed && !places.some(({ player }) => player && player.id === myId.value);
  const toTable = () => goTo(`/t/${tableId}`, "replaceState");
  const sit = () =>
    run(async () => {
      noteTable((await retryBriefly(() => lobby.takeSeat({ tableId, seat }))).table);
      toTable();
    });
  const decline = () =>
    run(async () => {
      await retryBriefly(() => lobby.leaveSeat({ tableId }));
      goTo("/", "replaceState");
      invalidate("inbox");
    });
  useEffect(() => {
    if (me.value === undefined) return;
    if (seat < 0) return missed ? undefined : toTable();
    if (tapped || (readyPlayerIds.includes(myId.value ?? "") && !document.hidden)) void sit();
    else playCues("turn");
  }, [seat, missed, tapped, me.value === undefined]);
  if (seat < 0) {
    return missed ? (
      <>
        <p class="note" role="status">
          {text.youMissed}
        </p>
        {places.some(isFree) ? (
          <button type="button" class="button primary" onClick={toTable}>
            {matchmaking.toTheTable}
          </button>
        ) : (
          <a class="button primary" href="/">
            {matchmaking.find}
          </a>
        )}
      </>
    ) : null;
  }
  return (
    <>
      <p class="note good" role="status">
        {words().plans.tableWaits}
      </p>
      <ErrorMessage fault={fault} />
      <button type="button" class="button primary large" disabled={busy} onClick={sit}>
        {words().plans.sitDown}
      </button>
      <button type="button" class="button" disabled={busy} onClick={decline}>
        {text.iWillNot}
      </button>
    </>
  );
}
