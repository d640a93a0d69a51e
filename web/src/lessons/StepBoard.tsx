import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useKeyboardFocus } from "../board/keyboard";
import { playCues } from "../device/feedback";
import { cueOf } from "../device/sounds";
import { suitAt } from "../game/line";
import type { Tile } from "../game/tile";
import { type Action, ActionKind, End } from "../gen/kozel/v1/round_pb";
import { pageWords, words } from "../messages/language";
import { SeatBoard } from "../position/SeatBoard";
import { afterAction, lineIn, type Situation, sameMove } from "../position/situation";
import { boardAt, legalActions, resultOf, rightAction, type Step } from "./course";
import "./StepBoard.css";

/** Long enough for a newcomer to see who laid what. */
const MOVE_MS = 1000;

interface Props {
  step: Step;
  onSolved(): void;
  onNext(): void;
}

/** One step of a lesson: what to do, the board to do it on, and why a try was right or wrong. */
export function StepBoard({ step, onSolved, onNext }: Props) {
  const { lessons } = pageWords();
  const [shown, setShown] = useState(step.from);
  const [solved, setSolved] = useState(false);
  const [wrongMove, setWrongMove] = useState<Action>();
  const [wrongNumbers, setWrongNumbers] = useState<number[]>([]);
  const [misfit, setMisfit] = useState<Tile>();
  const legal = useMemo(() => legalActions(step), [step]);
  const { situation, open } = boardAt(step, shown, lessons);
  const watching = shown < (solved ? step.to : step.at);
  const asking = !watching && !solved && !wrongMove;

  useEffect(() => {
    if (!watching) return;
    const timer = setTimeout(() => {
      const { action } = boardAt(step, shown + 1, lessons).situation.moves[shown] ?? {};
      playCues(cueOf(action?.kind));
      setShown(shown + 1);
    }, MOVE_MS);
    return () => clearTimeout(timer);
  }, [watching, shown]);

  const button = useRef<HTMLButtonElement>(null);
  useKeyboardFocus(() => button.current, [watching, solved, wrongMove]);

  const solve = () => {
    setSolved(true);
    onSolved();
  };
  const play = (action: Action) => {
    setMisfit(undefined);
    if (!sameMove(action, rightAction(step), situation)) return setWrongMove(action);
    setShown(step.at + 1);
    solve();
  };
  const answer = (number: number) =>
    number === step.answer ? solve() : setWrongNumbers([...wrongNumbers, number]);

  const texts: { ask: string; wrong?: string; right: string } = lessons.steps[step.name];
  const say = (): [text: string | undefined, tone?: string] => {
    if (watching) return [lessons.watch];
    if (solved) return [texts.right, "right"];
    if (wrongMove || wrongNumbers.length > 0) return [texts.wrong, "wrong"];
    return misfit ? [explainMisfit(misfit, situation, legal), "wrong"] : [texts.ask];
  };
  const [text, tone] = say();
  const result = open && resultOf(step);
  const scored = solved ? result : undefined;
  // Each hand's points are a help after a wrong count, and would give the answer away before one.
  const worth = solved || wrongNumbers.length > 0 ? result?.worth : undefined;
  const onShow = wrongMove ? afterAction(situation, wrongMove) : situation;

  return (
    // The next tap brings the task back, in place of what was said of a tile.
    <div class="lesson-step" onClickCapture={() => setMisfit(undefined)}>
      <p class="lesson-text" data-tone={tone} role="status">
        {text}
      </p>
      <SeatBoard
        situation={{ ...onShow, standing: scored?.standing ?? onShow.standing }}
        open={open && { ...open, worth, goats: scored?.goats }}
        legal={asking ? legal : undefined}
        onPlay={play}
        onMisfit={setMisfit}
      >
        {asking && step.choices && (
          <div class="lesson-numbers">
            {step.choices.map((number) => (
              <button
                key={number}
                type="button"
                class="button"
                disabled={wrongNumbers.includes(number)}
                onClick={() => answer(number)}
              >
                {number}
              </button>
            ))}
          </div>
        )}
        {!asking && !watching && (
          <button
            ref={button}
            type="button"
            class="button primary lesson-next"
            onClick={solved ? onNext : () => setWrongMove(undefined)}
          >
            {solved ? lessons.next : words().site.tryAgain}
          </button>
        )}
      </SeatBoard>
    </div>
  );
}

function explainMisfit(tile: Tile, situation: Situation, legal: readonly Action[]): string {
  const { lessons } = pageWords();
  const line = lineIn(situation);
  if (!line) return lessons.mustLead;
  const advice = legal[0]?.kind === ActionKind.KNOCK ? lessons.knockInstead : lessons.tryAnother;
  return `${lessons.doesNotFit(tile, suitAt(line, End.L) ?? 0, suitAt(line, End.R) ?? 0)} ${advice}`;
}
