import type { ComponentChildren } from "preact";
import { bearing, seatsOf } from "../game/sides";
import type { Tile } from "../game/tile";
import { nameOf, type Seating, sideClass, sidesInOrder } from "../match/names";
import { SeatFace } from "../match/SeatFace";
import { words } from "../messages/language";
import { TileRow } from "./TileFace";
import "./OpenHands.css";

interface Props {
  view: Seating;
  /** By seat. */
  hands: readonly (readonly Tile[])[];
  worth?: readonly number[];
  /** The sides that wear horns. */
  goats?: readonly number[];
  toMove?: number;
  /** Draws a hand's tiles in the parent's own way. */
  row?(tiles: Tile[]): ComponentChildren;
  /** For the parent to lay the hands out, by their `data-place`. Without it, each side has a column. */
  class?: string;
}

const plainRow = (tiles: Tile[]) => <TileRow tiles={tiles} />;

/** Every hand face up, beside its player's face. */
export function OpenHands({
  view,
  hands,
  worth,
  goats,
  toMove,
  row = plainRow,
  class: layout = "by-side",
}: Props) {
  const { table } = words();
  return (
    <ul class={`open-hands ${layout}`} data-pairs={view.rules?.pairs}>
      {sidesInOrder(view).flatMap((side) =>
        seatsOf(view.rules, side).map((seat) => (
          <li
            key={seat}
            class={sideClass(view, side)}
            data-place={bearing(seat, view.yourSeat ?? 0, view.seats.length)}
            aria-current={seat === toMove}
          >
            <SeatFace seating={view} seat={seat} horns={goats?.includes(side)} />
            <p>
              <span class="one-line">{nameOf(view, seat)}</span>
              {view.seats[seat]?.player && !!view.seats[seat]?.bot && <small>{table.bot}</small>}
              {worth && <b>{worth[seat]}</b>}
            </p>
            {row([...(hands[seat] ?? [])].sort())}
          </li>
        )),
      )}
    </ul>
  );
}
