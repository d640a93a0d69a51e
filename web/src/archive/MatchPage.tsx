import { useMemo, useState } from "preact/hooks";
import { DealCheck, DealExplanation } from "../deal/DealCheck";
import { verifyDeals } from "../deal/storedWitness";
import { Page } from "../frame/Page";
import type { GetMatchResponse } from "../gen/kozel/v1/archive_pb";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { formatTime } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { archive } from "../net/api";
import type { Fault } from "../net/connect";
import { useResource } from "../net/resource";
import { isTransient } from "../net/retry";
import { Charts } from "../review/Charts";
import { MistakeView } from "../review/MistakeView";
import { mistakesIn } from "../review/mistakes";
import { marksAt, PositionVerdict } from "../review/PositionVerdict";
import { linkTo, placeOf, START } from "../review/place";
import { Summary } from "../review/Summary";
import { showInPlace } from "../review/showInPlace";
import { useReview } from "../review/useReview";
import { ShareResult } from "../share/ShareResult";
import { DeadEnd } from "../ui/DeadEnd";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Loading";
import { address } from "../ui/navigation";
import { Players } from "./Players";
import { Replay } from "./Replay";

/** A match reaches the archive a moment after its end, and a player may be quicker. */
function mayBeArchivedSoon(fault: Fault, failures: number): boolean {
  return isTransient(fault) || (fault.code === ErrorCode.NOT_FOUND && failures < 3);
}

export function MatchPage({ matchId }: { matchId: string }) {
  const { site } = words();
  const { history: text } = pageWords();
  const { value: match, fault } = useResource(() => archive.getMatch({ matchId }), [matchId], {
    topics: ["ratings"],
    retryIf: mayBeArchivedSoon,
  });
  if (match?.view) return <Match match={match} view={match.view} />;
  return (
    <Page title={site.replay} wide>
      {fault?.code === ErrorCode.NOT_FOUND ? <DeadEnd>{text.noMatch}</DeadEnd> : <Loading fault={fault} />}
    </Page>
  );
}

/** The address says what is shown: the replay, the review, or one mistake. */
function Match({ match, view }: { match: GetMatchResponse; view: TableView }) {
  const { site } = words();
  const { history: text } = pageWords();
  const matchId = view.tableId;
  const [explaining, setExplaining] = useState(false);
  const verdict = useMemo(() => verifyDeals(matchId, view), [view]);
  const place = placeOf(address.value, view);
  const reviewing = place.section !== "replay";
  const review = useReview(view, reviewing);
  const mistakes = useMemo(() => mistakesIn(view, review.rounds), [view, review.rounds]);
  const mistake = mistakes.find(({ round, move }) => round === place.round && move === place.move);

  if (place.section === "mistake" || place.section === "try") {
    // Until the round's review is in, the replay in its place could give the answer away.
    if (mistake || place.round >= review.rounds.length) {
      return (
        <Page title={site.review} wide bare>
          <MistakeView {...{ view, review, mistakes, mistake, place }} />
        </Page>
      );
    }
  }

  const judged = { view, review, place, mistake };
  return (
    <Page title={reviewing ? site.review : site.replay} wide>
      <Replay
        view={view}
        subtitle={formatTime(match.finishedAt)}
        voided={match.voided}
        place={place}
        onPlace={(next) => showInPlace(linkTo(view, next))}
        marks={reviewing ? marksAt(judged) : []}
        summary={reviewing && <Summary {...{ view, review, mistakes, place }} />}
        verdict={
          reviewing ? (
            <PositionVerdict {...judged} />
          ) : (
            <a class="button primary" href={linkTo(view, { ...START, section: "review" })}>
              {site.review}
            </a>
          )
        }
        charts={reviewing && <Charts view={view} review={review} />}
      >
        {verdict && verdict.kind !== "waiting" && (
          <DealCheck verdict={verdict} onExplain={() => setExplaining(true)} />
        )}
        {verdict && explaining && <DealExplanation verdict={verdict} onClose={() => setExplaining(false)} />}
        {match.voided && <p class="hint">{pageWords().voiding.notCounted}</p>}
        <Players view={view} changes={match.ratingChanges} />
        <ShareResult view={view} />
        <a class="button" href={`/matches/${matchId}.json`} download>
          <Icon name="download" /> {text.download}
        </a>
      </Replay>
    </Page>
  );
}
