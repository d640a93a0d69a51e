import type { ComponentChildren } from "preact";
import type { Bearing } from "../game/sides";
import { Field, type FieldProps } from "./Field";
import { centreOf, placedIn, sizeOf } from "./geometry";
import { type Plan, planTable } from "./plan";
import { useSize } from "./useSize";
import "./Board.css";

/** From the table's edge to the middle of the hand below it, in pixels. */
const HAND_DISTANCE_PX = 80;

interface Props extends Omit<FieldProps, "from" | "room"> {
  /** Where the player of the last move sits. Without it, their tiles are laid from just above. */
  from?: Bearing;
  /** For the parent to size and place it. */
  class?: string;
  players: number;
  /** Draws the seats, and whatever else the plan has a place for. */
  around(plan: Plan): ComponentChildren;
  /** Goes next to the line, which makes room for it. */
  children?: ComponentChildren;
}

/** The wooden table, with the line on it and seats round it. */
export function Board({ from, class: placement = "", players, around, children, ...field }: Props) {
  const [element, size] = useSize();
  const plan = size && planTable(size, players);
  return (
    <div ref={element} class={`board ${placement}`} style={plan && { "--face-size": `${plan.faceSize}px` }}>
      {plan && (
        <>
          <div class="wood planks" style={placedIn(plan.wood)} />
          <div class="on-planks" style={placedIn(plan.field)}>
            <Field {...field} room={sizeOf(plan.field)} from={from && startOf(plan, from)} />
            {children}
          </div>
          {around(plan)}
        </>
      )}
    </div>
  );
}

/** Where a seat's tile sets off from, in the field's own pixels. */
function startOf({ seats, field }: Plan, from: Bearing) {
  const seat = seats[from];
  const { width, height } = sizeOf(field);
  if (!seat) return { x: width / 2, y: height + HAND_DISTANCE_PX };
  const { x, y } = centreOf(seat.face);
  return { x: x - field.left, y: y - field.top };
}
