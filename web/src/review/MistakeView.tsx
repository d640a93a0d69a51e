import type { TableView } from "../gen/kozel/v1/table_pb";
import { withMoverNote } from "../match/describe";
import { nameOf } from "../match/names";
import { pageWords, words } from "../messages/language";
import { MoveTime } from "../position/MoveTime";
import { Icon } from "../ui/Icon";
import { MistakeBoard } from "./MistakeBoard";
import type { Mistake } from "./mistakes";
import { linkTo, type Place, START } from "./place";
import { ReviewProgress } from "./ReviewProgress";
import type { MatchReview } from "./useReview";
import "./MistakeView.css";

interface Props {
  view: TableView;
  review: MatchReview;
  /** All of the match's that are known so far. */
  mistakes: readonly Mistake[];
  /** Absent while its round awaits the review. */
  mistake?: Mistake;
  place: Place;
}

/** One mistake on the whole screen, from its maker's seat, and the way on to that seat's next. */
export function MistakeView({ view, review, mistakes, mistake, place }: Props) {
  const { review: text } = pageWords();
  const seat = mistake?.seat ?? place.seat;
  const own = mistakes.filter((other) => other.seat === seat);
  const index = mistake ? own.indexOf(mistake) : 0;
  const where = text.place(place.round + 1, place.move + 1);
  return (
    <div class="mistake-view">
      <header>
        <a
          class="plain"
          href={linkTo(view, { ...START, section: "review", seat })}
          aria-label={text.toReview}
        >
          <Icon name="back" />
        </a>
        <h1>{mistake ? text.mistakeOf(index + 1, own.length) : words().site.review}</h1>
        <small>
          {mistake && mistake.seat !== view.yourSeat && <b class="one-line">{nameOf(view, mistake.seat)} </b>}
          {mistake ? withMoverNote(where, view, mistake.seat, mistake.by) : where}{" "}
          <MoveTime move={view.rounds[place.round]?.moves[place.move]} ownLine />
        </small>
      </header>
      {mistake ? (
        <MistakeBoard
          key={`${place.round} ${place.move}`}
          {...{ view, review, mistake, place }}
          next={own[index + 1]}
        />
      ) : (
        <ReviewProgress view={view} review={review} />
      )}
    </div>
  );
}
