import type { TableView } from "../gen/kozel/v1/table_pb";
import { sideName, sidesInOrder } from "../match/names";
import { words } from "../messages/language";
import "./Score.css";

/** The standing at a glance. A tap opens the whole sheet. */
export function Score({ view, onOpen }: { view: TableView; onOpen(): void }) {
  const { sheet } = words();
  const { score = [], hanging = [] } = view.standing ?? {};
  return (
    <button type="button" class="score" title={sheet.title} onClick={onOpen}>
      {sidesInOrder(view).map((side) => (
        <span key={side} class={`side-${side}`}>
          <small>{sideName(view, side)}</small>
          <b>
            {score[side] ?? 0}
            {!!hanging[side] && <sup title={sheet.hanging(hanging[side])}>+{hanging[side]}</sup>}
          </b>
        </span>
      ))}
    </button>
  );
}
