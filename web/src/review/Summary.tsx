import type { TableView } from "../gen/kozel/v1/table_pb";
import { withMoverNote } from "../match/describe";
import { nameOf } from "../match/names";
import { SeatFace } from "../match/SeatFace";
import { pageWords, words } from "../messages/language";
import { MatchAccuracy } from "../progress/MatchAccuracy";
import { puzzleLink } from "../puzzles/themes";
import { describeCost } from "./Explanation";
import type { Mistake } from "./mistakes";
import { linkTo, type Place } from "./place";
import { ReviewProgress } from "./ReviewProgress";
import { showInPlace } from "./showInPlace";
import type { MatchReview } from "./useReview";
import "./Summary.css";

interface Props {
  view: TableView;
  review: MatchReview;
  mistakes: readonly Mistake[];
  place: Place;
}

/** Each seat's mistakes. It names no tile, since the played move could give the answer away. */
export function Summary({ view, review, mistakes, place }: Props) {
  const { review: text } = pageWords();
  const of = (seat: number | undefined) => mistakes.filter((mistake) => mistake.seat === seat);
  const listed = of(place.seat);
  const first = listed.find(({ choice }) => choice);
  const link = ({ round, move, seat }: Mistake, section: Place["section"]) =>
    linkTo(view, { section, round, move, seat, open: false });
  const seats = view.seats.map((_, index) => (index + (view.yourSeat ?? 0)) % view.seats.length);
  return (
    <section class="review card stack">
      <h2>{words().site.review}</h2>
      <ReviewProgress view={view} review={review} />
      {review.done && <MatchAccuracy view={view} />}
      {place.seat === undefined && <p>{text.whose}</p>}
      <fieldset class="review-seats" aria-label={text.whose}>
        {seats.map((seat) => (
          <button
            key={seat}
            type="button"
            aria-pressed={seat === place.seat}
            onClick={() => showInPlace(linkTo(view, { ...place, section: "review", seat }))}
          >
            <SeatFace seating={view} seat={seat} />
            <span>
              <b class="one-line">{seat === view.yourSeat ? text.you : nameOf(view, seat)}</b>
              {review.rounds.length > 0 && <small>{text.mistakes(of(seat).length)}</small>}
            </span>
          </button>
        ))}
      </fieldset>
      {first && (
        <a class="button primary" href={link(first, "try")}>
          {text.findBetter}
        </a>
      )}
      {listed.length > 0 && (
        <ol class="mistakes">
          {listed.map((mistake) => (
            <li key={`${mistake.round} ${mistake.move}`}>
              <a href={link(mistake, "mistake")}>
                <b>
                  {withMoverNote(
                    text.place(mistake.round + 1, mistake.move + 1),
                    view,
                    mistake.seat,
                    mistake.by,
                  )}
                </b>
                <small>{describeCost(mistake)}</small>
              </a>
              {mistake.choice && (
                <a class="button" href={link(mistake, "try")}>
                  {text.attempt}
                </a>
              )}
            </li>
          ))}
        </ol>
      )}
      {review.done && place.seat !== undefined && listed.length === 0 && (
        <>
          <p class="note good">{text.noMistakes}</p>
          <a class="button primary" href={puzzleLink()}>
            {text.solvePuzzles}
          </a>
        </>
      )}
      <small>{text.howJudged}</small>
    </section>
  );
}
