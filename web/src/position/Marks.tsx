import { tilesOf } from "../game/hands";
import type { Tile } from "../game/tile";
import type { Action, End } from "../gen/kozel/v1/round_pb";
import { Icon } from "../ui/Icon";
import "./Marks.css";

/** A move to point out on the board: a poor one that was `played`, with a cross, or a `better`, with a tick. */
export interface Mark {
  action: Action;
  kind: "played" | "better";
}

export function marksOnTile(marks: readonly Mark[], tile: Tile) {
  return <Ring marks={marks.filter(({ action }) => tilesOf(action).includes(tile))} />;
}

export function marksOnEnd(marks: readonly Mark[], end: End) {
  return (
    <Ring marks={marks.filter(({ action }) => action.placements.some((laid) => laid.end === end))} ofEnd />
  );
}

/** Goes round its parent. One tile may be in both moves, and so may one end. */
function Ring({ marks, ofEnd }: { marks: readonly Mark[]; ofEnd?: boolean }) {
  const kinds = [...new Set(marks.map(({ kind }) => kind))].sort().reverse();
  if (kinds.length === 0) return null;
  return (
    <i class={ofEnd ? "mark-ring of-end" : "mark-ring"} data-marks={kinds.join(" ")}>
      {kinds.map((kind) => (
        <MarkSign key={kind} kind={kind} />
      ))}
    </i>
  );
}

export function MarkSign({ kind }: Pick<Mark, "kind">) {
  return (
    <i class="mark-sign" data-kind={kind}>
      <Icon name={kind === "played" ? "close" : "tick"} />
    </i>
  );
}
