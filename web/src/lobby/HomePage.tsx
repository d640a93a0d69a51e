import { useRef } from "preact/hooks";
import { useScreenAwake } from "../device/wakeLock";
import { GamePicture } from "../frame/GamePicture";
import { Page } from "../frame/Page";
import { NextUp } from "../meetings/NextUp";
import { words } from "../messages/language";
import { inbox, readyCheck } from "../net/inbox";
import { me, sessionFault, siteInfo } from "../net/session";
import { hall } from "../net/subscriptions";
import { signedName } from "../players/names";
import { QueueStatus } from "../queue/QueueStatus";
import { Confirmed } from "../queue/ReadyCheck";
import { unanswered } from "../queue/search";
import { Loading } from "../ui/Loading";
import { Hall } from "./Hall";
import { Meanwhile } from "./Meanwhile";
import { QuickMatch } from "./QuickMatch";
import "./HomePage.css";

export function HomePage() {
  const { site } = words();
  const place = inbox.value.queue;
  // A phone that locks itself would miss the ready check.
  useScreenAwake(!!place && !place.call?.reachable);
  const confirmed = !unanswered.value && readyCheck.value;
  const waiting = confirmed || place;
  const isLooking = !!place && !place.playingTableId;
  // The hall's counts include a player who waits in the queue or at a public table, until its next update.
  const countsMe = useRef<typeof hall.value>(undefined);
  if (waiting || inbox.value.tables.some((table) => table.public)) countsMe.current = hall.value;
  const games = hall.value === countsMe.current ? undefined : hall.value?.games;
  return (
    <Page wide>
      <div class={waiting ? "stack narrow home-waiting" : me.value ? "home returning" : "home"}>
        <div class="stack home-lead">
          <header class={waiting ? "visually-hidden" : undefined}>
            <h1>{site.headline}</h1>
            <p>{site.pitch}</p>
          </header>
          {!isLooking && <NextUp />}
        </div>
        {!waiting && (
          <div class="home-picture">
            <GamePicture large />
          </div>
        )}
        <div class="stack play-options">
          {confirmed ? (
            <Confirmed check={confirmed} />
          ) : place ? (
            <QueueStatus place={place}>
              <Meanwhile variant={place.variant} />
            </QueueStatus>
          ) : siteInfo.value && me.value !== undefined ? (
            <QuickMatch siteInfo={siteInfo.value} games={games} />
          ) : (
            <Loading fault={sessionFault.value} />
          )}
          {isLooking && <NextUp />}
          {me.value && <p class="hint centred">{site.playingAs(signedName(me.value))}</p>}
        </div>
        <div class="home-tables">
          <Hall />
        </div>
      </div>
    </Page>
  );
}
