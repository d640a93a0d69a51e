import type { ComponentChildren } from "preact";
import type { QueuePlace } from "../gen/kozel/v1/queue_pb";
import { formatClock } from "../messages/duration";
import { words } from "../messages/language";
import { inbox, inboxStale } from "../net/inbox";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Notice, type NoticeAction } from "../ui/Notice";
import { useRequest } from "../ui/request";
import { useTicks } from "../ui/ticks";
import { describeSearch } from "./describe";
import { joinQueue, lastEvent, leaveQueue } from "./search";
import "./QueueStatus.css";

/** The player's place in the queue, as a card on the home page. */
export function QueueStatus({ place, children }: { place: QueuePlace; children: ComponentChildren }) {
  const { matchmaking, site } = words();
  const { busy, fault, run } = useRequest();
  return (
    <section class="card stack wait">
      <header>
        <h2>{matchmaking.looking}</h2>
        <WaitingTime place={place} />
      </header>
      <p class="hint">{describeSearch(place)}</p>
      {place.startedByPartner && lastEvent.value?.kind !== "replaced" && (
        <p>{matchmaking.startedByPartner}</p>
      )}
      <p role="status">{inboxStale.value ? site.retrying : matchmaking.waiting(place.waiting)}</p>
      {place.partnerOffline && <p class="note">{matchmaking.partnerOffline}</p>}
      <p class="hint">{place.pair ? matchmaking.bothStayHere : matchmaking.stayHere}</p>
      <ErrorMessage fault={fault} />
      <button type="button" class="button" disabled={busy} onClick={() => run(leaveQueue)}>
        {matchmaking.stopLooking}
      </button>
      {children}
    </section>
  );
}

/** The player's place in the queue, as a banner on other pages. */
export function QueueNotice({ place }: { place: QueuePlace }) {
  const { matchmaking, site } = words();
  const { busy, fault, run } = useRequest();
  return (
    <>
      <Notice actions={[[site.cancel, () => run(leaveQueue)]]} busy={busy}>
        <b>{matchmaking.looking}</b> <WaitingTime place={place} />
        <small>{describeSearch(place)}</small>
        {place.startedByPartner && lastEvent.value?.kind !== "replaced" && (
          <small>{matchmaking.startedByPartner}</small>
        )}
        <small>
          {place.partnerOffline ? matchmaking.partnerOffline : matchmaking.waiting(place.waiting)}
        </small>
      </Notice>
      <ErrorMessage fault={fault} />
    </>
  );
}

export function SearchEventNotice() {
  const { matchmaking, site } = words();
  const { busy, fault, run } = useRequest();
  if (!lastEvent.value) return null;
  const { kind, search } = lastEvent.value;
  const close = () => {
    lastEvent.value = undefined;
  };
  const actions: NoticeAction[] = [[site.close, close]];
  const join = () => run(() => joinQueue(search));
  if (kind === "replaced") actions.push([matchmaking.backToMine, join]);
  else if (!inbox.value.queue) actions.push([matchmaking.lookAgain, join, "primary"]);
  return (
    <>
      <Notice actions={actions} busy={busy}>
        {matchmaking.searchEvents[kind]}
      </Notice>
      <ErrorMessage fault={fault} />
    </>
  );
}

function WaitingTime({ place }: { place: QueuePlace }) {
  useTicks(500);
  const since = Math.max(0, Math.floor((Date.now() - inbox.value.at) / 1000));
  return (
    <span class="countdown" role="timer" aria-live="off">
      {formatClock(place.waitedSeconds + since)}
    </span>
  );
}
