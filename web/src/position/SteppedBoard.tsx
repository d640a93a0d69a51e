import { useState } from "preact/hooks";
import type { Move } from "../gen/kozel/v1/round_pb";
import { describeMove } from "../match/describe";
import { pageWords } from "../messages/language";
import { Icon } from "../ui/Icon";
import { SeatBoard, type SeatBoardProps } from "./SeatBoard";
import { rewound, type Situation } from "./situation";
import "./SteppedBoard.css";

interface Props extends SeatBoardProps {
  /** Words the move on show. */
  describe?(situation: Situation, move: Move): string;
}

/** A `SeatBoard` that can go back through the moves so far. Only its last position is played or marked. */
export function SteppedBoard({ describe = describeMove, ...props }: Props) {
  const { history: text, position } = pageWords();
  const { moves } = props.situation;
  // A new move brings the board to the present.
  const [back, setBack] = useState({ steps: 0, from: 0 });
  const count = moves.length - (back.from === moves.length ? back.steps : 0);
  const now = count === moves.length;
  const last = moves[count - 1];
  const button = (icon: "first" | "back" | "forward" | "last", label: string, to: number) => (
    <button
      type="button"
      class="button square"
      title={label}
      aria-label={label}
      disabled={to === count || to < 0 || to > moves.length}
      onClick={() => setBack({ steps: moves.length - to, from: moves.length })}
    >
      <Icon name={icon} />
    </button>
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
