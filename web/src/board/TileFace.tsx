import { useMemo } from "preact/hooks";
import { halves, type Tile } from "../game/tile";
import "./TileFace.css";

/** For each suit, the cells of a three by three grid that have a pip. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "012678"];
const SPACING = 0.255;

interface Halves {
  inner: number;
  outer: number;
  faceDown?: boolean;
}

/** Each pip is a stroke of no length with round caps, so a tile's pips are one element. */
function pipPath(suit: number, centre: number): string {
  const offset = (index: number) => (index - 1) * SPACING;
  return [...(PIPS[suit] ?? "")]
    .map(Number)
    .map((cell) => `M${(centre + offset(cell % 3)).toFixed(3)} ${offset(Math.floor(cell / 3))}h0`)
    .join("");
}

function Marks({ inner, outer, angle = 0 }: Halves & { angle?: number }) {
  return (
    <g class="tile-face" transform={`rotate(${angle})`}>
      <path class="bar" d="M0-.36v.72" />
      <circle class="pin" r="0.06" />
      <path class="pips" d={pipPath(inner, -0.5) + pipPath(outer, 0.5)} />
    </g>
  );
}

/** A flat tile for an SVG picture: 2 by 1 about the origin, its inner half on the left. */
export function TileShape({ inner, outer, faceDown }: Halves) {
  return (
    <g class={faceDown ? "face-down" : undefined}>
      <rect class="tile-body" x="-0.98" y="-0.48" width="1.96" height="0.96" rx="0.14" />
      <Marks inner={inner} outer={outer} />
    </g>
  );
}

/** A thick tile, whose outer half points `angle` degrees clockwise from the right. */
export function TileBlock({ faceDown, label, ...marks }: Halves & { angle: number; label?: string }) {
  const lying = marks.angle % 180 === 0;
  // Without this, every move would render every tile again.
  return useMemo(
    () => (
      <span
        class={`tile${lying ? " lying" : ""}${faceDown ? " face-down" : ""}`}
        role="img"
        aria-label={label}
        aria-hidden={!label}
      >
        <svg viewBox={lying ? "-1 -0.5 2 1" : "-0.5 -1 1 2"} aria-hidden="true">
          <Marks {...marks} />
        </svg>
      </span>
    ),
    [marks.inner, marks.outer, marks.angle, faceDown, label],
  );
}

/** One tile by itself, standing up unless it is `lying`. */
export function TileFace({ tile, lying }: { tile: Tile; lying?: boolean }) {
  const [inner, outer] = halves(tile);
  return <TileBlock inner={inner} outer={outer} angle={lying ? 0 : 90} label={tile} />;
}

export function TileRow({ tiles, noWrap }: { tiles: readonly Tile[]; noWrap?: boolean }) {
  return (
    <span class={noWrap ? "tile-row no-wrap" : "tile-row"}>
      {tiles.map((tile) => (
        <TileFace key={tile} tile={tile} />
      ))}
    </span>
  );
}
