import type { ComponentChildren } from "preact";
import { sideOf, sides } from "../game/sides";
import type { MatchSummary } from "../gen/kozel/v1/archive_pb";
import { Verdict } from "../gen/kozel/v1/rating_pb";
import { describeCause, describeOutcome } from "../match/describe";
import { nameOf, sidesInOrder } from "../match/names";
import { RatingChanges } from "../match/RatingChanges";
import { formatTime } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { archive } from "../net/api";
import { isGuest } from "../players/names";
import type { Subject } from "../players/subject";
import { describeGame } from "../rules/describe";
import { Icon } from "../ui/Icon";
import { LinkRow } from "../ui/LinkRow";
import { Paged } from "../ui/Paged";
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
  const { table, settings, talk } = words();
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
  const cause = outcome && describeCause(outcome);
  const name = (seat: number) =>
    nameOf(seating, seat) + (isGuest(seats[seat]?.player) ? ` (${talk.guest})` : "");
  return (
    <LinkRow class="row summary" href={`/matches/${match.matchId}`}>
      <b>{describeGame(rules, settings)}</b>
      <small>
        {formatTime(match.finishedAt)}
        {match.practice && ` · ${settings.practice}`}
      </small>
      {sidesInOrder(seating).map((side) => (
        <span key={side} class={`side-score side-${side}`}>
          <span>{sides(rules)[side]?.map(name).join(table.and)}</span>
          {goats.includes(side) && <Icon name="horns" />}
          <b>{match.score[side]}</b>
        </span>
      ))}
      <small class={lost ? "goat" : won ? "won" : ""}>
        {lost ? table.lost : won ? table.won : undecided}
      </small>
      {cause && <small>{cause}</small>}
      <RatingChanges changes={match.ratingChanges} subjects={[[subjectId, pageWords().ratings.rating]]} />
    </LinkRow>
  );
}
