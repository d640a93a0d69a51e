import type { ComponentChildren } from "preact";
import { Rank } from "./Rank";
import "./RankedRow.css";

interface Props {
  /** Without one, the row is no link. */
  href?: string;
  place: number;
  medal?: boolean;
  yours: boolean;
  faces: ComponentChildren;
  name: string;
  detail?: string;
  /** What they are ranked by, and a line under it. */
  figure: ComponentChildren;
  note?: string;
}

/** A player or a pair in an `<ol class="ranked">`. */
export function RankedRow({ href, place, medal, yours, faces, name, detail, figure, note }: Props) {
  const Tag = href ? "a" : "div";
  return (
    <li class={yours ? "yours" : undefined}>
      <Tag href={href}>
        <Rank place={place} medal={medal} />
        {faces}
        <span class="ranked-name">
          <b>{name}</b>
          {detail && <small class="two-lines">{detail}</small>}
        </span>
        <span class="ranked-figure">
          <b>{figure}</b>
          <small>{note}</small>
        </span>
      </Tag>
    </li>
  );
}
