import type { ComponentChildren } from "preact";
import { seatsOf, sideOf } from "../game/sides";
import type { MatchSummary } from "../gen/kozel/v1/archive_pb";
import { Verdict } from "../gen/kozel/v1/rating_pb";
import { describeCause, describeOutcome } from "../match/describe";
import { nameOf, sideClass, sidesInOrder } from "../match/names";
import { RatingChanges } from "../match/RatingChanges";
import { SeatFace } from "../match/SeatFace";
import { formatTime } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { archive } from "../net/api";
import { isGuest } from "../players/names";
import type { Subject } from "../players/subject";
import { describeGame } from "../rules/describe";
import { LinkRow } from "../ui/LinkRow";
import { Paged } from "../ui/Paged";
import { isKnockout } from "./knockout";
import "./Matches.css";

interface Props {
  whose: Subject;
  /** The reader's own history has private tables too. */
  own?: boolean;
  /** Shown if there are no matches. */
  none: ComponentChildren;
}

export function Matches({ whose, own, none }: Props) {
  const { history: text } = pageWords();
  return (
    <Paged
      fetch={(pageToken) => archive.listMatches({ pageToken, whose: own ? undefined : whose })}
      more={text.older}
      topics={["ratings"]}
      refreshesAll
    >
      {({ matches }, first) =>
        first && matches.length === 0 ? (
          none
        ) : (
          <ul class="rows">
            {matches.map((match) => (
              <Summary key={match.matchId} match={match} subjectId={whose.value} />
            ))}
          </ul>
        )
      }
    </Paged>
  );
}

/** One match in a history, from the side of the player or pair `subjectId`. */
function Summary({ match, subjectId }: { match: MatchSummary; subjectId: string }) {
  const { table, result, settings, talk } = words();
  const { rules, seats, outcome } = match;
  const yourSeat = Math.max(
    0,
    seats.findIndex(({ player, pair }) => player?.id === subjectId || pair?.id === subjectId),
  );
  const seating = { rules, seats, yourSeat };
  const goats = outcome?.goats ?? [];
  const ourSide = sideOf(rules, yourSeat);
  const left = match.ratingChanges.some((its) => its.subjectId === subjectId && its.verdict === Verdict.LEFT);
  const lost = left || goats.includes(ourSide);
  const won = !lost && (goats.length > 0 || outcome?.awardedTo === ourSide);
  const undecided = outcome && describeOutcome(seating, outcome);
  const cause =
    outcome && (isKnockout(rules, outcome, match.score) ? result.knockout : describeCause(outcome));
  const name = (seat: number) =>
    nameOf(seating, seat) + (isGuest(seats[seat]?.player) ? ` (${talk.guest})` : "");
  return (
    <LinkRow class="row summary" href={`/matches/${match.matchId}`}>
      <span class="summary-head">
        <b class={lost ? "goat" : won ? "won" : ""}>{lost ? table.lost : won ? table.won : undecided}</b>
        <small>{formatTime(match.finishedAt)}</small>
      </span>
      {sidesInOrder(seating).map((side) => (
        <span key={side} class={`side-score ${sideClass(seating, side)}`}>
          {seatsOf(rules, side).map((seat) => (
            <SeatFace key={seat} seating={seating} seat={seat} horns={goats.includes(side)} />
          ))}
          <span class="side-names">
            {seatsOf(rules, side).map((seat) => (
              <span key={seat}>{name(seat)} </span>
            ))}
          </span>
          <b>{match.score[side]}</b>
        </span>
      ))}
      <small>
        {describeGame(rules, settings)}
        {match.practice && ` · ${settings.practice}`}
      </small>
      {cause && <small>{cause}</small>}
      {match.voided && <small>{pageWords().voiding.notCounted}</small>}
      <RatingChanges changes={match.ratingChanges} subjects={[[subjectId, pageWords().ratings.rating]]} />
    </LinkRow>
  );
}
