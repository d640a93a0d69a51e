import { sides } from "../game/sides";
import type { Tile } from "../game/tile";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { nameOf, tagsOf } from "../match/names";
import { Tags } from "../match/Tags";
import { words } from "../messages/language";
import { Icon } from "../ui/Icon";
import { TileRow } from "./TileFace";
import "./OpenHands.css";
import "./handRow.css";

interface Props {
  view: TableView;
  /** By seat. */
  hands: readonly (readonly Tile[])[];
  worth?: readonly number[];
  boneyard?: readonly Tile[];
  /** The seat that has just moved. */
  mover?: number;
  /** On a wide screen, each side has a column. */
  twoColumns?: boolean;
}

/** Every hand face up, partners together. */
export function OpenHands({ view, hands, worth, boneyard = [], mover, twoColumns }: Props) {
  return (
    <ul class={twoColumns ? "open-hands two-columns" : "open-hands"}>
      {sides(view.rules).flatMap((seats, side) =>
        seats.map((seat) => (
          <li key={seat} class={`side-${side}`} aria-current={seat === mover}>
            <span class="who">
              <b>{nameOf(view, seat)}</b>
              <Tags tags={tagsOf(view, seat)} />
            </span>
            {worth && view.outcome?.goats.includes(side) && <Icon name="horns" label={words().table.goat} />}
            <TileRow layout="filling" tiles={[...(hands[seat] ?? [])].sort()} />
            {worth && <b class="worth">{worth[seat]}</b>}
          </li>
        )),
      )}
      {boneyard.length > 0 && (
        <li>
          <span class="who">{words().table.boneyard}</span>
          <TileRow layout="filling" tiles={boneyard} />
        </li>
      )}
    </ul>
  );
}
