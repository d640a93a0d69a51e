import { occupantsOf } from "../game/seating";
import type { Table } from "../gen/kozel/v1/lobby_pb";
import { sideClass, sideName, sidesInOrder } from "../match/names";
import { words } from "../messages/language";
import "./Tally.css";

/** Shows how many matches each side has won in this series at the table. */
export function Tally({ table }: { table: Table }) {
  const { tally, rules, yourSeat } = table;
  if (tally.length === 0) return null;
  const seating = { rules, yourSeat, seats: occupantsOf(table).map((player) => ({ player })) };
  return (
    <p class="tally">
      {words().matchmaking.tally}:
      {sidesInOrder(seating).map((side) => (
        <span key={side} class={sideClass(seating, side)}>
          {" "}
          {sideName(seating, side)} <b>{tally[side]}</b>
        </span>
      ))}
    </p>
  );
}
