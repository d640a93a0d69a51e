import type { Table } from "../gen/kozel/v1/lobby_pb";
import { sideName, sidesInOrder } from "../match/names";
import { words } from "../messages/language";

/** The matches that each side has won this evening. */
export function Tally({ table: { tally, rules, places, yourSeat } }: { table: Table }) {
  if (tally.length === 0) return null;
  const company = {
    rules,
    yourSeat,
    seats: places.map(({ player, keptFor }) => ({ player: player ?? keptFor })),
  };
  return (
    <p class="tally">
      {words().finding.tally}:
      {sidesInOrder(company).map((side) => (
        <span key={side} class={`side-${side}`}>
          {" "}
          {sideName(company, side)} <b>{tally[side]}</b>
        </span>
      ))}
    </p>
  );
}
