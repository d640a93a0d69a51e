import { useEffect, useRef } from "preact/hooks";
import { Page } from "../frame/Page";
import { pageWords, words } from "../messages/language";
import { inbox, inboxStale, ownTable, readyCheck } from "../net/inbox";
import { me, sessionFault } from "../net/session";
import { signedName } from "../players/names";
import { Confirmed } from "../queue/ReadyCheck";
import { lastEvent, unanswered } from "../queue/search";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { goTo } from "../ui/navigation";

/** The page that a call opens. queue/watch.ts confirms for it, without waiting for its script. */
export function CallPage({ checkId }: { checkId: string }) {
  const { matchmaking, site } = words();
  const { waiting } = pageWords();
  const { at, queue, notes, seatCalls } = inbox.value;
  const check = readyCheck.value?.id === checkId ? readyCheck.value : undefined;
  const wasOn = useRef(false);
  wasOn.current ||= !!check;
  const seated = !!ownTable(checkId);
  const isWaiting = !!queue || seatCalls.length > 0;
  // The first page has the wait and what became of the call.
  const isOver = !check && (seated || isWaiting || notes.length > 0 || wasOn.current);
  useEffect(() => {
    if (!isOver) return;
    if (!seated && !wasOn.current && notes.length === 0) lastEvent.value ??= { kind: "callOver" };
    goTo(seated ? `/t/${checkId}` : "/", "replaceState");
  }, [isOver]);

  return (
    <Page title={matchmaking.found}>
      {me.value === null ? (
        <DeadEnd detail={waiting.otherBrowser} link={["/sign-in", site.signIn]}>
          {waiting.whoAreYou}
        </DeadEnd>
      ) : check ? (
        <div class="narrow">
          <h1 class="visually-hidden">{matchmaking.found}</h1>
          {!unanswered.value && <Confirmed check={check} />}
        </div>
      ) : !me.value || at === 0 || isOver ? (
        <Loading fault={sessionFault.value} text={inboxStale.value ? site.retrying : undefined} />
      ) : (
        <DeadEnd detail={waiting.orNotYours(signedName(me.value))} link={["/", matchmaking.find]}>
          {waiting.tooLate}
        </DeadEnd>
      )}
    </Page>
  );
}
