import { useEffect } from "preact/hooks";
import { clockTime, instantOf } from "../device/localTime";
import { GamePicture } from "../frame/GamePicture";
import { Page } from "../frame/Page";
import type { Evening } from "../gen/kozel/v1/plan_pb";
import { pageWords, words } from "../messages/language";
import { inbox } from "../net/inbox";
import { useResource } from "../net/resource";
import { retryBriefly } from "../net/retry";
import { asGuest, me, myId } from "../net/session";
import { NameField, typedName } from "../players/NameField";
import { ANY_GAME, joinQueue } from "../queue/search";
import { ShareLink } from "../share/ShareLink";
import { DeadEnd } from "../ui/DeadEnd";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { goTo } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { meetings } from "./api";
import { describeInvitedTime } from "./chosenTime";
import { Reminders } from "./Reminders";
import { TimeSlate } from "./TimeSlate";
import { capitalised, describeTime } from "./when";

const POLL_MS = 15_000;

/** The site's regular evening. With `play`, the player has tapped its call or its line on the first page. */
export function EveningPage({ play }: { play: boolean }) {
  const { plans } = words();
  const { meetings: text } = pageWords();
  const { value, fault, refresh } = useResource(() => meetings.getEvening({}), [myId.value], {
    topics: ["inbox"],
    pollMs: POLL_MS,
  });
  const evening = value?.evening;
  // A call that is tapped the next morning must not start a search when the next evening begins.
  useEffect(() => {
    if (play && evening && !evening.isOn) goTo("/evening", "replaceState");
  }, [play, evening?.isOn]);
  if (!evening) return <Page>{value ? <DeadEnd>{text.noEvening}</DeadEnd> : <Loading fault={fault} />}</Page>;
  return (
    <Page title={plans.evening}>
      <div class="stack narrow">
        <TimeSlate what={plans.evening}>
          {evening.isOn
            ? plans.onUntil(clockTime(instantOf(evening.endsAt)))
            : capitalised(describeTime(instantOf(evening.startsAt)))}
        </TimeSlate>
        {/* Whoever has said that they will come needs the room for the way to be called. */}
        {(evening.isOn || !value.youAreComing) && (
          <>
            <GamePicture />
            <p class="centred">{text.aboutEvening}</p>
          </>
        )}
        {evening.isOn ? (
          <Play tapped={play} />
        ) : (
          <Upcoming evening={evening} coming={!!value.youAreComing} onChange={refresh} />
        )}
      </div>
    </Page>
  );
}

function Play({ tapped }: { tapped: boolean }) {
  const { busy, fault, run } = useRequest();
  const play = () =>
    run(async () => {
      // A search that is already on has its own game, partner and place in the queue.
      if (!inbox.value.queue) await asGuest(typedName.value, () => joinQueue(ANY_GAME));
      goTo("/", "replaceState");
    });
  const inboxKnown = inbox.value.at > 0;
  useEffect(() => void (tapped && me.value && inboxKnown && !busy && play()), [tapped, inboxKnown]);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    void play();
  };
  return (
    <form class="stack" onSubmit={submit}>
      <NameField />
      <ErrorMessage fault={fault} />
      <button type="submit" class="button primary large" disabled={busy}>
        {words().matchmaking.find}
      </button>
    </form>
  );
}

function Upcoming({ evening, coming, onChange }: { evening: Evening; coming: boolean; onChange(): void }) {
  const { site, plans } = words();
  const { meetings: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const request = { startsAt: evening.startsAt, coming: !coming };
    void run(() => asGuest(typedName.value, () => retryBriefly(() => meetings.attendEvening(request)))).then(
      onChange,
    );
  };
  const count = evening.coming > 0 ? plans.coming(evening.coming) : text.nobodyYet;
  if (!coming) {
    return (
      <form class="stack" onSubmit={submit}>
        <NameField />
        <ErrorMessage fault={fault} />
        <button type="submit" class="button primary large" disabled={busy}>
          {text.iWillCome}
        </button>
        <p class="hint centred">{count}</p>
      </form>
    );
  }
  return (
    <>
      <p class="note good" role="status">
        {text.comingWithYou(evening.coming)}
      </p>
      <Reminders promise={text.weWillCallAtStart} calendar="evening" />
      <section class="card stack">
        <h2>{site.invite}</h2>
        <ShareLink
          label={plans.evening}
          url={`${location.origin}/evening`}
          text={text.invitation(plans.evening, describeInvitedTime(instantOf(evening.startsAt)))}
        />
      </section>
      <form class="stack" onSubmit={submit}>
        <ErrorMessage fault={fault} />
        <button type="submit" class="button" disabled={busy}>
          {text.iWillNot}
        </button>
      </form>
    </>
  );
}
