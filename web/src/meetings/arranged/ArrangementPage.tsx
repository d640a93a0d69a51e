import { useEffect } from "preact/hooks";
import { playCues } from "../../device/feedback";
import { instantOf } from "../../device/localTime";
import { PairFaces } from "../../faces/PairFaces";
import { Page } from "../../frame/Page";
import { houseRules } from "../../game/settings";
import { type Arrangement, ArrangementState, StepKind } from "../../gen/kozel/v1/arrangement_pb";
import { describeFault } from "../../messages/faults";
import { pageWords, words } from "../../messages/language";
import { inbox } from "../../net/inbox";
import { useResource } from "../../net/resource";
import { isTransient, retryBriefly } from "../../net/retry";
import { hasAccount, me, myId, siteInfo } from "../../net/session";
import { pairName, partnersOf } from "../../players/names";
import { describeGame, describeValue } from "../../rules/describe";
import { TableRules } from "../../rules/TableRules";
import { DeadEnd } from "../../ui/DeadEnd";
import { Fold } from "../../ui/Fold";
import { Loading } from "../../ui/Loading";
import { goTo } from "../../ui/navigation";
import { CalendarLink, Reminders } from "../Reminders";
import { TimeSlate } from "../TimeSlate";
import { capitalised } from "../when";
import { Arranging } from "./Arranging";
import { arrangements } from "./api";
import { describeDeadline, describeWhen, hasPassed } from "./describe";
import { Steps } from "./Steps";
import "./ArrangementPage.css";

/** The page is polled, since only the game's four players get hints. */
const POLL_MS = 20_000;

/**
 * The page of a challenge, or of a league's game. The `action` is the tap that led here: "sit" or "propose".
 */
export function ArrangementPage({ arrangementId, action }: { arrangementId: string; action?: string }) {
  const sit = action === "sit";
  const { site, matchmaking } = words();
  const { arranged: text, meetings } = pageWords();
  const { value, fault, refresh } = useResource(
    () => arrangements.getArrangement({ arrangementId }),
    [arrangementId],
    { topics: ["inbox"], pollMs: POLL_MS },
  );
  const game = value?.arrangement;
  const side = game?.pairs.findIndex(({ players }) => players.some(({ id }) => id === myId.value)) ?? -1;
  const isWaiting = game?.state === ArrangementState.AT_TABLE && side >= 0;
  useEffect(() => {
    if (!game || me.value === undefined) return;
    // The tap counts for the table as it was then, and not for one that opens later.
    if (sit) goTo(game.tableId && side >= 0 ? `/t/${game.tableId}` : `/a/${arrangementId}`, "replaceState");
    else if (isWaiting) playCues("turn");
  }, [!game, isWaiting, sit, me.value === undefined]);
  if (fault && !isTransient(fault)) {
    return (
      <Page>
        <DeadEnd>{describeFault(fault)}</DeadEnd>
      </Page>
    );
  }
  if (!value || !game) {
    return (
      <Page>
        <Loading fault={fault} />
      </Page>
    );
  }
  const { league, state, steps } = game;
  const hasEnded = state >= ArrangementState.PLAYED;
  const title = league ? `${league.name} · ${pageWords().tournaments.round(league.round)}` : text.challenge;
  return (
    <Page title={title}>
      <div class="stack narrow">
        {fault && <p class="note">{site.retrying}</p>}
        <TimeSlate what={title}>
          <When game={game} />
        </TimeSlate>
        <Pairs game={game} side={side} />
        {hasEnded && <Ended game={game} isOwn={side >= 0} />}
        {!hasEnded && side >= 0 && (
          <Arranging
            game={game}
            side={side}
            now={instantOf(value.now)}
            toPropose={action === "propose"}
            onChange={refresh}
          >
            {state === ArrangementState.AGREED && (
              <Reminders promise={meetings.weWillCall} calendar={`game-${game.id}`} />
            )}
          </Arranging>
        )}
        {!hasEnded && me.value !== undefined && side < 0 && !hasAccount.value && (
          <p class="note">
            {text.signInToAnswer} <a href="/sign-in">{site.signIn}</a>
          </p>
        )}
        {side >= 0 && isOffTheCalendar(game) && (
          <CalendarLink name={`game-${game.id}`} label={meetings.fromCalendar} />
        )}
        <div>
          <b>{describeGame(game.rules, words().settings)}</b>
          <TableRules rules={game.rules} clock={game.clock} rated={game.rated} />
          {league && !hasEnded && !hasPassed(league.deadline) && (
            <p class="hint">{describeDeadline(league.deadline)}</p>
          )}
        </div>
        {steps.length > 0 && (
          <Fold title={text.history}>
            <Steps game={game} />
          </Fold>
        )}
        {league && (
          <a class="link" href={`/tournaments/${league.tournamentId}`}>
            {matchmaking.toTournament}
          </a>
        )}
      </div>
    </Page>
  );
}

/** Whether a time that was agreed, and is still ahead, has been given up. */
function isOffTheCalendar({ state, steps }: Arrangement): boolean {
  const agreed = steps.filter(({ kind }) => kind === StepKind.ACCEPTED).pop();
  const isOff = state === ArrangementState.OPEN || state > ArrangementState.PLAYED;
  return isOff && instantOf(agreed?.startsAt) > Date.now();
}

function When({ game: { state, startsAt, proposal } }: { game: Arrangement }) {
  const { arranged: text } = pageWords();
  const when = capitalised(describeWhen(startsAt ?? proposal?.startsAt));
  if (state > ArrangementState.PLAYED) return startsAt ? <s>{when}</s> : words().plans.cancelled;
  if (startsAt) return when;
  return proposal ? `${when}?` : text.noTimeYet;
}

function Pairs({ game: { pairs, rules, rated }, side }: { game: Arrangement; side: number }) {
  const { settings, matchmaking } = words();
  const presets = siteInfo.value?.presets;
  // The rules come after the buttons, so whoever is about to agree is warned of them here.
  const terms = [
    describeValue("variant", rules?.variant, settings),
    rated && matchmaking.rated,
    presets && rules && houseRules(rules, presets).length > 0 && matchmaking.houseRules,
  ];
  const { tournaments } = pageWords();
  return (
    <section class="wood arranged-pairs">
      {(side === 1 ? [...pairs].reverse() : pairs).map((pair, order) => (
        <p key={order} class={`side-${order}`}>
          <PairFaces pair={pair} />
          {order > 0 && <span class="visually-hidden">{tournaments.against}</span>}
          <span>
            <b class="two-lines">{pairName(pair)}</b>
            {pair.name && <small class="two-lines">{partnersOf(pair)}</small>}
          </span>
        </p>
      ))}
      <b>{terms.filter(Boolean).join(" · ")}</b>
    </section>
  );
}

function Ended({ game: { id, state, league, tableId }, isOwn }: { game: Arrangement; isOwn: boolean }) {
  const { matchmaking } = words();
  const { arranged: text } = pageWords();
  const isNews = inbox.value.arrangedGames.some(
    ({ arrangementId, cancelled }) => arrangementId === id && cancelled,
  );
  // Having been read, the news leaves the first page. If this fails, it leaves by itself.
  useEffect(() => {
    if (isNews)
      retryBriefly(() => arrangements.dismissArrangement({ arrangementId: id })).catch(() => undefined);
  }, [isNews]);
  const endings: Record<string, string> = text.endings;
  const isPlayed = state === ArrangementState.PLAYED;
  return (
    <>
      <p class="note" role="status">
        {league && !isPlayed ? text.decidedOtherwise : endings[ArrangementState[state]]}
      </p>
      {isPlayed && (isOwn || league) && (
        <a class="button primary" href={`/t/${tableId}`}>
          {text.toGame}
        </a>
      )}
      {!isPlayed && isOwn && !league && (
        <a class="button primary" href="/">
          {matchmaking.find}
        </a>
      )}
    </>
  );
}
