import type { Standing } from "../gen/kozel/v1/round_pb";
import { type Seating, sideClass, sideName, sidesInOrder } from "../match/names";
import { words } from "../messages/language";
import "./Score.css";

/** The standing at a glance, on a strip of slate. With `onOpen`, a tap opens the whole sheet. */
export function Score({ view, onOpen }: { view: Seating & { standing?: Standing }; onOpen?(): void }) {
  const { sheet } = words();
  const { score = [], hanging = [] } = view.standing ?? {};
  const order = sidesInOrder(view);
  const Strip = onOpen ? "button" : "p";
  return (
    <Strip type={onOpen && "button"} class="score slate" title={sheet.title} onClick={onOpen}>
      {order.map((side) => (
        <span key={side} class={sideClass(view, side)}>
          <small>{sideName(view, side)}</small>
          <b>
            {score[side] ?? 0}
            {!!hanging[side] && <sup title={sheet.hanging(hanging[side])}>+{hanging[side]}</sup>}
          </b>
        </span>
      ))}
      {order.length === 2 && <small>{sheet.upTo(view.rules?.target ?? 0)}</small>}
    </Strip>
  );
}
