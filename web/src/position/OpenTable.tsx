import type { ComponentChildren } from "preact";
import { Field, type FieldProps } from "../board/Field";
import { OpenHands } from "../board/OpenHands";
import { TileFace, TileRow } from "../board/TileFace";
import type { Tile } from "../game/tile";
import { words } from "../messages/language";
import { type Mark, marksOnTile } from "./Marks";
import type { Situation } from "./situation";
import "./OpenTable.css";

/** What a seat cannot see. */
export interface Open {
  /** By seat. */
  hands: readonly (readonly Tile[])[];
  boneyard?: readonly Tile[];
  /** By seat, once the round is over: what its hand counts for. */
  worth?: readonly number[];
  /** The sides that wear horns. */
  goats?: readonly number[];
}

interface Props {
  situation: Situation;
  open: Open;
  marks: readonly Mark[];
  field: FieldProps;
  /** Goes under the line. */
  children?: ComponentChildren;
}

/** The table with the players round it, and every hand face up. */
export function OpenTable({ situation, open: { boneyard = [], ...hands }, marks, field, children }: Props) {
  const row = (tiles: Tile[]) => (
    <span class="marked-tiles">
      {tiles.map((tile) => (
        <span key={tile}>
          <TileFace tile={tile} />
          {marksOnTile(marks, tile)}
        </span>
      ))}
    </span>
  );
  return (
    <div class="open-table wood">
      <OpenHands class="round-the-table" view={situation} {...hands} toMove={situation.turn} row={row} />
      <div class="open-line">
        <Field {...field} />
        {children}
      </div>
      {situation.seats.length < 4 && (
        <p class="open-boneyard">
          <small>{words().table.boneyard}</small>
          <TileRow tiles={boneyard} />
        </p>
      )}
    </div>
  );
}
