import { lineOf } from "../game/line";
import { readMove } from "../game/notation";
import { boundsOf, layOut, PHONE } from "./layout";
import { TileShape } from "./TileFace";
import "./Figure.css";
import "./surface.css";

const PX_A_HALF = 30;

/** A line as a still picture. `moves` are written as in a match file. */
export function Figure({ moves, variant }: { moves: readonly string[]; variant: string }) {
  const layout = layOut(lineOf(moves.map(readMove), variant), PHONE);
  const { left, top, right, bottom } = boundsOf(layout);
  return (
    <div class="board figure">
      <svg
        viewBox={`${left} ${top} ${right - left} ${bottom - top}`}
        width={(right - left) * PX_A_HALF}
        aria-hidden="true"
      >
        {layout.tiles.map((laid) => (
          <g key={laid.tile} transform={`translate(${laid.x} ${laid.y}) rotate(${laid.angle})`}>
            <TileShape {...laid} />
          </g>
        ))}
        {layout.ends.map(({ end, suit, x, y }) => (
          <g key={end} class="end-mark" transform={`translate(${x} ${y}) scale(0.04)`}>
            <circle r="10.5" />
            <text y="5">{suit}</text>
          </g>
        ))}
      </svg>
    </div>
  );
}
