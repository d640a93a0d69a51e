import { Mover } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { nameOf } from "../match/names";
import { pageWords } from "../messages/language";
import { Candidates } from "../position/Candidates";
import type { Mark } from "../position/Marks";
import { situationAt } from "../position/replayed";
import { Explanation, TwoMoves } from "./Explanation";
import { type Mistake, marksOf } from "./mistakes";
import { linkTo, type Place } from "./place";
import { showInPlace } from "./showInPlace";
import type { MatchReview } from "./useReview";

interface Props {
  view: TableView;
  review: MatchReview;
  place: Place;
  /** The mistake that is made next, if one is. */
  mistake?: Mistake;
}

/** Another seat's mistake is marked only among open hands, since its better move tells of a hidden tile. */
export function marksAt({ place, mistake }: Props): Mark[] {
  return mistake && (place.open || mistake.seat === place.seat) ? marksOf(mistake) : [];
}

/** What the bot says of the next move of a replay. It names only tiles of the seat that is looked from. */
export function PositionVerdict({ view, review, place, mistake }: Props) {
  const { review: text } = pageWords();
  if (mistake && mistake.seat !== place.seat) {
    const takeSeat = () => showInPlace(linkTo(view, { ...place, seat: mistake.seat }));
    return (
      <div class="note with-action">
        <p>{text.theirMistake(nameOf(view, mistake.seat))}</p>
        <button type="button" class="link" onClick={takeSeat}>
          {text.takeTheirSeat}
        </button>
      </div>
    );
  }
  const situation = situationAt(view, place, place.seat ?? 0);
  if (mistake) {
    return (
      <div class="card stack">
        <TwoMoves situation={situation} mistake={mistake} />
        <Explanation situation={situation} mistake={mistake} />
      </div>
    );
  }
  const choice = review.rounds[place.round]?.decisions.find(({ move }) => move === place.move);
  if (!choice || choice.seat !== place.seat || choice.by === Mover.COPIED) return null;
  return (
    <div class="card">
      <Candidates situation={situation} candidates={choice.candidates} />
    </div>
  );
}
