import type { ComponentChildren } from "preact";
import type { QueuePlace } from "../gen/kozel/v1/queue_pb";
import { words } from "../messages/language";
import { inbox, inboxStale } from "../net/inbox";
import { onDial } from "../table/time";
import { Trouble } from "../ui/ErrorMessage";
import { Notice, type Reply } from "../ui/Notice";
import { useRequest } from "../ui/request";
import { useTicks } from "../ui/ticks";
import { tellWait } from "./describe";
import { joinQueue, leaveQueue, news } from "./search";

/** The wait as the first page shows it. */
export function Wait({ place, children }: { place: QueuePlace; children: ComponentChildren }) {
  const { finding, site } = words();
  const { busy, fault, run } = useRequest();
  return (
    <section class="card stack wait">
      <header>
        <h2>{finding.looking}</h2>
        <Waited place={place} />
      </header>
      <p class="hint">{tellWait(place)}</p>
      {place.startedByPartner && news.value?.kind !== "replaced" && <p>{finding.startedByPartner}</p>}
      <p role="status">{inboxStale.value ? site.retrying : finding.waiting(place.waiting)}</p>
      {place.partnerOffline && <p class="note">{finding.partnerOffline}</p>}
      <p class="hint">{place.pair ? finding.bothStayHere : finding.stayHere}</p>
      <Trouble fault={fault} />
      <button type="button" class="button" disabled={busy} onClick={() => run(leaveQueue)}>
        {finding.stopLooking}
      </button>
      {children}
    </section>
  );
}

/** The wait as every other page shows it. */
export function WaitNotice({ place }: { place: QueuePlace }) {
  const { finding, site } = words();
  const { busy, fault, run } = useRequest();
  return (
    <>
      <Notice replies={[[site.cancel, () => run(leaveQueue)]]} busy={busy}>
        <b>{finding.looking}</b> <Waited place={place} />
        <small>{tellWait(place)}</small>
        {place.startedByPartner && news.value?.kind !== "replaced" && (
          <small>{finding.startedByPartner}</small>
        )}
        <small>{place.partnerOffline ? finding.partnerOffline : finding.waiting(place.waiting)}</small>
      </Notice>
      <Trouble fault={fault} />
    </>
  );
}

export function QueueNews() {
  const { finding, site } = words();
  const { busy, fault, run } = useRequest();
  if (!news.value) return null;
  const { kind, wish } = news.value;
  const close = () => {
    news.value = undefined;
  };
  const replies: Reply[] = [[site.close, close]];
  const join = () => run(() => joinQueue(wish));
  if (kind === "replaced") replies.push([finding.backToMine, join]);
  else if (!inbox.value.queue) replies.push([finding.lookAgain, join, "primary"]);
  return (
    <>
      <Notice replies={replies} busy={busy}>
        {finding.news[kind]}
      </Notice>
      <Trouble fault={fault} />
    </>
  );
}

function Waited({ place }: { place: QueuePlace }) {
  useTicks(500);
  const since = Math.max(0, Math.floor((Date.now() - inbox.value.at) / 1000));
  return (
    <span class="countdown" role="timer" aria-live="off">
      {onDial(place.waitedSeconds + since)}
    </span>
  );
}
