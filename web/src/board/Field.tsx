import type { ComponentChildren, Ref } from "preact";
import { useImperativeHandle, useMemo, useRef } from "preact/hooks";
import type { Line } from "../game/line";
import type { Tile } from "../game/tile";
import type { End } from "../gen/kozel/v1/round_pb";
import { words } from "../messages/language";
import type { Point, Size } from "./geometry";
import { boundsOf, framing, type Layout, layOut } from "./layout";
import { TileBlock } from "./TileFace";
import { useSize } from "./useSize";
import "./Field.css";

/** Tiles are drawn this wide, in pixels, and the whole line is then scaled. */
const DRAWN_TILE_PX = 48;

/** Where things are on the screen, for dropping a tile. */
export interface BoardGeometry {
  /** Whether the line's part of the table is what shows at this point of the viewport. */
  isAt(point: Point): boolean;
  /** The centre of an end's mark, in the viewport. */
  centreOf(end: End): Point;
}

export interface FieldProps {
  line: Line | undefined;
  /** The tiles of the last move. */
  latest: readonly Tile[];
  /** The class of the side that laid them. Set higher up, it would restyle every tile at each move. */
  side?: string;
  /** Where they set off from, in the field's pixels. */
  from?: Point;
  /** The size to lay the line out for. It ignores the space that a tip or the like takes for a while. */
  room?: Size;
  /** The last move is ours, and the server has not answered yet. */
  pending?: boolean;
  /** The ends that the chosen tile may go on, and what a tap on each does. */
  offers?: Map<End, () => void>;
  geometry?: Ref<BoardGeometry>;
  /** Laid over an end's mark. */
  over?(end: End): ComponentChildren;
}

/** The line, as large as its room allows, with its open ends marked. */
export function Field({ line, latest, side = "", from, room, pending, offers, geometry, over }: FieldProps) {
  const { table } = words();
  const [element, size] = useSize();
  const laidFor = size && (room ?? size);
  const last = useRef<Layout>(undefined);
  const layout = useMemo(
    () => laidFor && layOut(line, laidFor, last.current),
    [JSON.stringify(line && [line.middle, ...line.arms]), laidFor?.width, laidFor?.height],
  );
  last.current = layout;
  const { x, y, scale } = layout && size ? framing(boundsOf(layout), size) : { x: 0, y: 0, scale: 1 };
  const inPixels = (at: Point) => ({ x: x + at.x * scale, y: y + at.y * scale });
  useImperativeHandle(geometry ?? null, () => ({
    isAt: (at) => !!element.current?.contains(document.elementFromPoint(at.x, at.y)),
    centreOf(end) {
      const { left = 0, top = 0 } = element.current?.getBoundingClientRect() ?? {};
      const mark = inPixels(layout?.ends.find((open) => open.end === end) ?? { x: 0, y: 0 });
      return { x: left + mark.x, y: top + mark.y };
    },
  }));
  const inLine = line ? [line.middle, ...[...line.arms.values()].flat()].map(({ tile }) => tile) : [];
  // A fixed order keeps each element in its place in the DOM, so that it slides when its tile is moved.
  const tiles = [...(layout?.tiles ?? [])].sort((a, b) => (a.tile < b.tile ? -1 : 1));
  const ends = [...(layout?.ends ?? [])].sort((a, b) => a.end - b.end);

  return (
    <div class="board-top" ref={element}>
      {layout && (
        <div
          class="line"
          role="img"
          aria-label={`${table.line}: ${inLine.join(", ")}`}
          style={{
            "--tile": `${DRAWN_TILE_PX}px`,
            transform: `${shift({ x, y })} scale(${scale / DRAWN_TILE_PX})`,
          }}
        >
          {tiles.map((laid) => {
            const isLatest = latest.includes(laid.tile);
            const at = inPixels(laid);
            const start =
              isLatest && from && shift({ x: from.x - at.x, y: from.y - at.y }, DRAWN_TILE_PX / scale);
            return (
              <div
                key={laid.tile}
                class={isLatest ? `laid ${pending ? "pending" : "latest"} ${side}` : "laid"}
                // A tile hides the thickness of the one above it.
                style={{ transform: shift(laid, DRAWN_TILE_PX), "--row": laid.y * 2, "--from": start || "" }}
              >
                <TileBlock {...laid} />
              </div>
            );
          })}
        </div>
      )}
      {ends.map((mark) => (
        <button
          key={mark.end}
          type="button"
          class="end"
          value={mark.end}
          style={{ transform: shift(inPixels(mark)), "--half": `${scale}px` }}
          aria-label={table.end(mark.suit)}
          disabled={!offers?.has(mark.end)}
          onClick={offers?.get(mark.end)}
        >
          <span>
            {mark.suit}
            {over?.(mark.end)}
          </span>
        </button>
      ))}
    </div>
  );
}

function shift({ x, y }: Point, times = 1): string {
  return `translate(${x * times}px, ${y * times}px)`;
}
