import type { ComponentChildren } from "preact";
import { words } from "../messages/language";
import { type Box, placedIn } from "./geometry";
import "./Facts.css";

interface Props {
  box: Box;
  eggs?: number;
  boneyard?: number;
  /** Goes first. */
  children?: ComponentChildren;
}

/** Shows the eggs and the size of the boneyard, if there are any. */
export function Facts({ box, eggs, boneyard, children }: Props) {
  const { table, sheet } = words();
  return (
    <div class="facts" style={placedIn(box)}>
      {children}
      {!!eggs && <b>{sheet.eggs(eggs)}</b>}
      {!!boneyard && (
        <b class="boneyard">
          {table.boneyard}: {boneyard}
        </b>
      )}
    </div>
  );
}
