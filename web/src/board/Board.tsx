import type { ComponentChildren, Ref } from "preact";
import { useImperativeHandle, useLayoutEffect, useRef, useState } from "preact/hooks";
import { preferences } from "../device/preferences";
import type { Line } from "../game/line";
import type { Bearing } from "../game/sides";
import type { Tile } from "../game/tile";
import type { End } from "../gen/kozel/v1/round_pb";
import { words } from "../messages/language";
import { boundsOf, CLOSE, framing, layOut, PHONE, WIDE } from "./layout";
import type { Point } from "./snake";
import { TileShape } from "./TileFace";
import "./Board.css";
import "./surface.css";

const WIDE_FROM_PX = 560;

/** Where things are on the screen, for dropping a tile. */
export interface BoardGeometry {
  /** Whether the table top is what shows at this point of the viewport. */
  isAt(point: Point): boolean;
  /** The centre of an end's mark, in the viewport. */
  centreOf(end: End): Point;
}

interface Props {
  line: Line | undefined;
  /** The tiles of the last move. */
  latest: readonly Tile[];
  /** Where their player sits. */
  from?: Bearing;
  /** The last move is ours, and the server has not answered yet. */
  pending?: boolean;
  /** The ends that the chosen tile may go on, and what a tap on each does. */
  offers?: Map<End, () => void>;
  /** For the parent to size and place it. */
  class?: string;
  geometry?: Ref<BoardGeometry>;
  children?: ComponentChildren;
}

/** The table top, with the line on it and its open ends marked. */
export function Board({
  line,
  latest,
  from,
  pending,
  offers,
  class: placement = "",
  geometry,
  children,
}: Props) {
  const { table } = words();
  const [top, { width, height }] = useSize();
  const reach = width >= WIDE_FROM_PX ? WIDE : PHONE;
  const layout = layOut(line, reach);
  const frame = framing(boundsOf(layout), preferences.value.largeTiles ? CLOSE : reach, width, height);
  const place = ({ x, y }: { x: number; y: number }) =>
    `translate(${frame.x + x * frame.scale}px, ${frame.y + y * frame.scale}px)`;
  useImperativeHandle(geometry ?? null, () => ({
    isAt: ({ x, y }) => !!top.current?.contains(document.elementFromPoint(x, y)),
    centreOf(end) {
      const { x = 0, y = 0 } = top.current?.getBoundingClientRect() ?? {};
      const mark = layout.ends.find((open) => open.end === end) ?? { x: 0, y: 0 };
      return { x: x + frame.x + mark.x * frame.scale, y: y + frame.y + mark.y * frame.scale };
    },
  }));
  // Tiles keep their order in the page when a cross moves them to another arm, and so they slide there.
  const tiles = [...layout.tiles].sort((a, b) => a.tile.localeCompare(b.tile));

  return (
    <div class={`board live-board ${placement}`}>
      <div class="board-top" data-from={from} ref={top} style={{ "--half": `${frame.scale}px` }}>
        <svg role="img" aria-label={`${table.line}: ${layout.tiles.map(({ tile }) => tile).join(", ")}`}>
          {width > 0 &&
            tiles.map((laid) => (
              <g
                key={laid.tile}
                class={latest.includes(laid.tile) ? `laid ${pending ? "pending" : "latest"}` : "laid"}
                style={{ transform: `${place(laid)} rotate(${laid.angle}deg) scale(${frame.scale})` }}
              >
                <TileShape {...laid} />
              </g>
            ))}
        </svg>
        {width > 0 &&
          layout.ends.map((mark) => (
            <button
              key={mark.end}
              type="button"
              class="end"
              style={{ transform: place(mark) }}
              aria-label={table.end(mark.suit)}
              disabled={!offers?.has(mark.end)}
              onClick={offers?.get(mark.end)}
            >
              <span>{mark.suit}</span>
            </button>
          ))}
      </div>
      {children}
    </div>
  );
}

function useSize() {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, size] as const;
}
