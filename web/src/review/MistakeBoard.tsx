import { useState } from "preact/hooks";
import type { Action } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { pageWords, words } from "../messages/language";
import type { Mark } from "../position/Marks";
import { hiddenAt, situationAt } from "../position/replayed";
import { SteppedBoard } from "../position/SteppedBoard";
import { waysOf } from "../position/situation";
import { describeReason } from "../position/wording";
import { puzzleLink, THEMES } from "../puzzles/themes";
import { isSolved, resultOf } from "./attempt";
import { Explanation, TwoMoves } from "./Explanation";
import { type Mistake, marksOf } from "./mistakes";
import { OpenHandsToggle } from "./OpenHandsToggle";
import { PositionTools } from "./PositionTools";
import { linkTo, type Place } from "./place";
import { ReviewProgress } from "./ReviewProgress";
import { showInPlace } from "./showInPlace";
import type { MatchReview } from "./useReview";
import "./MistakeView.css";

interface Props {
  view: TableView;
  review: MatchReview;
  mistake: Mistake;
  place: Place;
  /** The same seat's next mistake. */
  next?: Mistake;
}

/** The position of a mistake: it asks for the better move, or shows and explains it. */
export function MistakeBoard({ view, review, mistake, place, next }: Props) {
  const { review: text, position } = pageWords();
  const { choice, seat } = mistake;
  const situation = situationAt(view, mistake, seat);
  const [tried, setTried] = useState<Action>();
  const [gaveUp, setGaveUp] = useState(false);
  const result = tried && choice && resultOf(tried, choice, situation);
  const asking = place.section === "try" && !!choice && !gaveUp && !isSolved(result);

  const marks: Mark[] = asking ? [] : marksOf(mistake);
  if (tried && (asking || isSolved(result)))
    marks.push({ action: tried, kind: asking ? "played" : "better" });
  const [reason] = choice?.reasons.flatMap((one) => describeReason(one, situation) ?? []) ?? [];
  const isLast = !next && review.done;
  const theme = THEMES.find((known) => known === choice?.theme);

  return (
    <>
      <div
        class={`note mistake-note ${isSolved(result) ? "good" : asking && result ? "bad" : ""}`}
        role="status"
      >
        {asking ? (
          <>
            <b>{result ? text[result] : text.prompt}</b>
            <button type="button" class="button" onClick={() => setGaveUp(true)}>
              {text.showAnswer}
            </button>
          </>
        ) : (
          <div>
            {isSolved(result) ? <b>{text[result]}</b> : <TwoMoves situation={situation} mistake={mistake} />}
            {reason && <p>{reason.sentence}</p>}
          </div>
        )}
      </div>
      <div class="mistake-board" data-open={place.open && !asking}>
        <SteppedBoard
          situation={situation}
          legal={asking ? choice.candidates.flatMap(waysOf) : []}
          onPlay={setTried}
          marks={marks}
          open={place.open && !asking ? hiddenAt(view, mistake) : undefined}
        >
          {!asking && (next || isLast) && (
            <a
              class="button primary mistake-next"
              href={
                next
                  ? linkTo(view, { ...place, round: next.round, move: next.move, seat, open: false })
                  : puzzleLink(theme)
              }
            >
              {next ? text.next : text.puzzles}
            </a>
          )}
        </SteppedBoard>
        {!asking && <OpenHandsToggle place={place} onPlace={(to) => showInPlace(linkTo(view, to))} />}
      </div>
      {!asking && (
        <div class="stack mistake-words">
          <div class="card stack">
            <h2 class="visually-hidden">{words().site.review}</h2>
            <Explanation situation={situation} mistake={mistake} />
          </div>
          {(!choice || !next) && <ReviewProgress view={view} review={review} />}
          {isLast && (
            <div class="note stack tight">
              <p>{text.lastMistake}</p>
              <a class="button" href={puzzleLink(theme)}>
                {theme ? text.puzzlesOf(position.themes[theme]) : text.solvePuzzles}
              </a>
            </div>
          )}
          <PositionTools view={view} place={{ ...place, seat }} />
        </div>
      )}
    </>
  );
}
