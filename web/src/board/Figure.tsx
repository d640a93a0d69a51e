import { lineOf } from "../game/line";
import { readMove } from "../game/notation";
import { sizeOf } from "./geometry";
import { boundsOf, layOut } from "./layout";
import { boxOf } from "./snake";
import { TileShape } from "./TileFace";
import "./Figure.css";

const HALF_TILE_PX = 32;
const MARGIN = 0.2;
const THICKNESS = 0.12;

/** A line as a still picture. `moves` are written as in a match file. */
export function Figure({ moves, variant }: { moves: readonly string[]; variant: string }) {
  const layout = layOut(lineOf(moves.map(readMove), variant), { width: 2, height: 1 });
  const bounds = boundsOf(layout);
  const { width, height } = sizeOf(bounds);
  return (
    <div class="wood figure">
      <svg
        viewBox={`${bounds.left} ${bounds.top} ${width} ${height + MARGIN}`}
        width={width * HALF_TILE_PX}
        aria-hidden="true"
      >
        {layout.tiles.map(boxOf).map((box) => (
          <rect
            key={`${box.left} ${box.top}`}
            x={box.left}
            y={box.top + THICKNESS}
            {...sizeOf(box)}
            rx="0.15"
          />
        ))}
        {layout.tiles.map((laid) => (
          <g key={laid.tile} transform={`translate(${laid.x} ${laid.y}) rotate(${laid.angle})`}>
            <TileShape {...laid} />
          </g>
        ))}
        {layout.ends.map(({ end, suit, x, y }) => (
          <g key={end} class="end-mark" transform={`translate(${x} ${y}) scale(0.04)`}>
            <circle r="9.5" />
            <text y="4.6">{suit}</text>
          </g>
        ))}
      </svg>
    </div>
  );
}
