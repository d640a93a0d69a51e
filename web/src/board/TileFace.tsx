import { halves, type Tile } from "../game/tile";
import "./TileFace.css";

/** For each suit, the cells of a three by three grid that have a pip. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "012678"];
const SPACING = 0.25;

/** Each pip is a stroke of no length with round caps, so a tile's pips are one element. */
function pipPath(suit: number, centre: number): string {
  const offset = (index: number) => (index - 1) * SPACING;
  return [...(PIPS[suit] ?? "")]
    .map(Number)
    .map((cell) => `M${(centre + offset(cell % 3)).toFixed(3)} ${offset(Math.floor(cell / 3))}h0`)
    .join("");
}

/** A tile 2 by 1 about the origin, its inner half on the left. */
export function TileShape({ inner, outer, faceDown }: { inner: number; outer: number; faceDown?: boolean }) {
  return (
    <g class={faceDown ? "tile-face face-down" : "tile-face"}>
      <rect x="-0.96" y="-0.47" width="1.92" height="0.94" rx="0.13" />
      <rect class="bevel" x="-0.93" y="-0.43" width="1.86" height="0.86" rx="0.1" />
      <path class="bar" d="M0-.35v.7" />
      <circle class="pin" r="0.045" />
      <path class="pips" d={pipPath(inner, -0.485) + pipPath(outer, 0.485)} />
    </g>
  );
}

/** One tile by itself, standing up. */
export function TileFace({ tile }: { tile: Tile }) {
  const [inner, outer] = halves(tile);
  return (
    <svg class="tile" viewBox="-0.5 -1 1 2" role="img" aria-label={tile}>
      <g transform="rotate(90)">
        <TileShape inner={inner} outer={outer} />
      </g>
    </svg>
  );
}

export function TileRow({ tiles, layout }: { tiles: readonly Tile[]; layout?: "filling" | "unbroken" }) {
  return (
    <span class={`tile-row ${layout ?? ""}`}>
      {tiles.map((tile) => (
        <TileFace key={tile} tile={tile} />
      ))}
    </span>
  );
}
