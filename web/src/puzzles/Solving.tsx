import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { GetPuzzleResponse, Puzzle } from "../gen/kozel/v1/puzzle_pb";
import type { Theme } from "../gen/kozel/v1/review_pb";
import { describeDate } from "../messages/dates";
import { language, pageWords } from "../messages/language";
import { me } from "../net/session";
import type { Mark } from "../position/Marks";
import { SteppedBoard } from "../position/SteppedBoard";
import { afterAction } from "../position/situation";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Explanation } from "./Explanation";
import { Heading } from "./Heading";
import { SharePuzzle } from "./SharePuzzle";
import { describeStep, moveIn, situationOf } from "./solution";
import { ThemeChoice } from "./ThemeChoice";
import { puzzleLink } from "./themes";
import { useAttempt } from "./useAttempt";
import { type Stage, Verdict } from "./Verdict";
import "./Solving.css";

interface Props {
  puzzle: Puzzle;
  opened: GetPuzzleResponse;
  /** The theme that the solver has chosen, if any. */
  theme?: Theme;
}

export function Solving({ puzzle, opened, theme }: Props) {
  const { puzzles: text } = pageWords();
  const situation = useMemo(() => situationOf(puzzle), [puzzle, language.value, me.value]);
  const { played, answer, fault, play, takeBack } = useAttempt(puzzle.id);
  const [isShown, setShown] = useState(false);
  const solution = answer?.solution;
  const best = solution?.moves[0];
  const move = solution && played && moveIn(solution, played, situation);

  let stage: Stage = "solving";
  if (played) stage = !solution ? "sending" : move === best ? "solved" : "failed";
  if (isShown) stage = "shown";
  const marks: Mark[] = [];
  if (played && solution && stage !== "solved") marks.push({ action: played, kind: "played" });
  if (isShown && best?.candidate?.action) marks.push({ action: best.candidate.action, kind: "better" });
  const isLaid = played && (stage === "sending" || stage === "solved");
  const isOver = stage === "solved" || stage === "shown";
  const tryAgain = () => {
    setShown(false);
    takeBack();
  };
  const [board, verdict] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  // A phone's screen has no room for both the board and the verdict.
  useEffect(() => {
    if (played || solution)
      (stage === "solving" ? board : verdict).current?.scrollIntoView({ block: "nearest" });
  }, [stage]);

  return (
    <div class="puzzle" data-stage={stage}>
      <Heading isDaily={opened.isDaily} hasTask={!isOver} />
      <div ref={board} class="puzzle-board">
        <SteppedBoard
          situation={isLaid ? afterAction(situation, played) : situation}
          legal={stage === "solving" ? puzzle.legal : []}
          onPlay={play}
          marks={marks}
          describe={describeStep}
        />
      </div>
      <div ref={verdict} class="stack tight">
        <Verdict stage={stage} answer={answer} opened={opened} />
        <ErrorMessage fault={fault} />
        <div class="buttons">
          {solution && !isOver && (
            <button type="button" class="button" onClick={() => setShown(true)}>
              {text.showAnswer}
            </button>
          )}
          {(stage === "failed" || stage === "shown") && (
            <button type="button" class={isOver ? "button" : "button primary"} onClick={tryAgain}>
              {text.tryAgain}
            </button>
          )}
          {isOver && (
            <a class="button primary" href={puzzleLink(theme)}>
              {text.next}
            </a>
          )}
        </div>
      </div>
      <div class="puzzle-more stack">
        {solution && isOver && <Explanation situation={situation} solution={solution} move={move} />}
        <div class="buttons wrapping">
          <ThemeChoice theme={theme} />
          <SharePuzzle id={puzzle.id} isDaily={opened.isDaily} />
          {!isOver && (
            <a class="button" href={puzzleLink(theme)}>
              {text.another}
            </a>
          )}
        </div>
        <p class="hint">
          {text.about(puzzle.rating)}{" "}
          {puzzle.day && !opened.isDaily && text.wasDaily(describeDate(puzzle.day))}
        </p>
      </div>
    </div>
  );
}
