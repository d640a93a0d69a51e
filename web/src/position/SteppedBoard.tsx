import { useLayoutEffect, useState } from "preact/hooks";
import type { Move } from "../gen/kozel/v1/round_pb";
import { describeMove } from "../match/describe";
import type { Step } from "../match/position";
import { pageWords } from "../messages/language";
import { SeatBoard, type SeatBoardProps } from "./SeatBoard";
import { StepButton } from "./StepButton";
import { rewound, type Situation } from "./situation";
import "./SteppedBoard.css";

interface Props extends SeatBoardProps {
  /** Puts the move on show into words. */
  describe?(situation: Situation, move: Move): string;
}

/** A `SeatBoard` that can go back through the moves so far. Only its last position is played or marked. */
export function SteppedBoard({ describe = describeMove, ...props }: Props) {
  const { history: text, position } = pageWords();
  const { moves } = props.situation;
  const [stepsBack, setStepsBack] = useState(0);
  // A new move or a new mark shows only in the last position, so either brings the board there.
  useLayoutEffect(() => setStepsBack(0), [moves.length, props.marks?.length]);
  const count = Math.max(0, moves.length - stepsBack);
  const now = count === moves.length;
  const last = moves[count - 1];
  const button = (step: Step, label: string, to: number) => (
    <StepButton
      step={step}
      label={label}
      disabled={to === count || to < 0 || to > moves.length}
      onClick={() => setStepsBack(moves.length - to)}
    />
  );
  return (
    <div>
      <SeatBoard {...(now ? props : { situation: rewound(props.situation, count) })} />
      {moves.length > 0 && (
        <div class="board-steps">
          {button("first", text.previousRound, 0)}
          {button("back", text.previousMove, count - 1)}
          <p aria-live="polite">
            <span class="two-lines">{last ? describe(props.situation, last) : text.asDealt}</span>
            <small>{text.moveOf(count, moves.length)}</small>
          </p>
          {button("forward", text.nextMove, count + 1)}
          {button("last", position.toNow, moves.length)}
        </div>
      )}
    </div>
  );
}
