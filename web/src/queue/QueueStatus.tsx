import type { ComponentChildren } from "preact";
import type { QueuePlace } from "../gen/kozel/v1/queue_pb";
import { words } from "../messages/language";
import { inbox, inboxStale } from "../net/inbox";
import { me, myId } from "../net/session";
import { partnerIn } from "../players/names";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Notice } from "../ui/Notice";
import { useRequest } from "../ui/request";
import { CallMe } from "./CallMe";
import { describeOthers, describeSearch, timeAfter } from "./describe";
import { QueueTable } from "./QueueTable";
import { SmallGame } from "./SmallGame";
import { lastEvent, leaveQueue } from "./search";
import { Timer } from "./Timer";
import { othersInQueue } from "./waitingCount";
import "./QueueStatus.css";

/** The player's place in the queue, on the home page. `children` are what to do meanwhile. */
export function QueueStatus({ place, children }: { place: QueuePlace; children: ComponentChildren }) {
  const { matchmaking, pool, site } = words();
  const { busy, fault, run } = useRequest();
  const { here, callable } = othersInQueue(place);
  const known = [me.value ?? undefined];
  if (place.pair && !place.partnerOffline) known.push(partnerIn(place.pair, myId.value));
  const stop = (
    <>
      <ErrorMessage fault={fault} />
      <button type="button" class="button" disabled={busy} onClick={() => run(leaveQueue)}>
        {matchmaking.stopLooking}
      </button>
    </>
  );
  if (place.playingTableId) {
    return (
      <section class="card stack">
        <p>{pool.placeKept}</p>
        {stop}
      </section>
    );
  }
  return (
    <section class="queue-status centred">
      <div class="stack">
        <header>
          <h2>{matchmaking.looking}</h2>
          <p class="hint">{describeSearch(place)}</p>
        </header>
        {mentionsPartner(place) && <p>{matchmaking.startedByPartner}</p>}
        <QueueTable filled={here + known.length} known={known} called={callable}>
          <WaitingTime place={place} />
        </QueueTable>
      </div>
      <div class="stack">
        <p role="status">
          {inboxStale.value ? site.retrying : place.readyCheck ? matchmaking.found : describeOthers(place)}
        </p>
        {place.partnerOffline && <p class="note">{matchmaking.partnerOffline}</p>}
        <SmallGame offer={place.smallGame} />
        <CallMe
          tableId=""
          call={place.call}
          label={pool.callMe}
          isMain={!place.smallGame}
          withPartner={!!place.pair}
        />

        {children}
        {stop}
      </div>
    </section>
  );
}

/** The player's place in the queue, as a banner on other pages. Above a board it is `brief`. */
export function QueueNotice({ place, brief }: { place: QueuePlace; brief?: boolean }) {
  const { matchmaking, pool, site } = words();
  const { busy, fault, run } = useRequest();
  const { call, partnerOffline } = place;
  const status = partnerOffline ? matchmaking.partnerOffline : describeOthers(place);
  return (
    <>
      <Notice actions={[[site.cancel, () => run(leaveQueue)]]} busy={busy}>
        <b>{matchmaking.looking}</b> <WaitingTime place={place} />
        {mentionsPartner(place) && <small>{matchmaking.startedByPartner}</small>}
        <small>{inboxStale.value ? site.retrying : status}</small>
        {!brief && call?.reachable && (
          <small>{pool.willCallUntil(timeAfter(call.secondsLeft, inbox.value.at))}</small>
        )}
      </Notice>
      <ErrorMessage fault={fault} />
    </>
  );
}

/** Whether the partner began the search, and no notice says so already. */
function mentionsPartner({ startedByPartner }: QueuePlace): boolean {
  return startedByPartner && lastEvent.value?.kind !== "replaced";
}

function WaitingTime({ place }: { place: QueuePlace }) {
  return <Timer up at={inbox.value.at - place.waitedSeconds * 1000} />;
}
