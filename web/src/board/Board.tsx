import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { preferences } from "../device/preferences";
import type { Line } from "../game/line";
import type { Bearing } from "../game/sides";
import type { Tile } from "../game/tile";
import type { End } from "../gen/kozel/v1/round_pb";
import { words } from "../messages/language";
import { Bone } from "./Bone";
import { boundsOf, CLOSE, framing, layOut, PHONE, WIDE } from "./layout";

const WIDE_FROM_PX = 560;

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
  children?: ComponentChildren;
}

/** The table top, with the line on it and its open ends marked. */
export function Board({ line, latest, from, pending, offers, children }: Props) {
  const { table } = words();
  const [top, { width, height }] = useSize();
  const reach = width >= WIDE_FROM_PX ? WIDE : PHONE;
  const layout = layOut(line, reach);
  const frame = framing(boundsOf(layout), preferences.value.largeTiles ? CLOSE : reach, width, height);
  const place = ({ x, y }: { x: number; y: number }) =>
    `translate(${frame.x + x * frame.scale}px, ${frame.y + y * frame.scale}px)`;
  // Tiles keep their order in the page when a cross moves them to another arm, and so they slide there.
  const tiles = [...layout.tiles].sort((a, b) => a.tile.localeCompare(b.tile));

  return (
    <div class="board">
      <div class="board-top" data-from={from} ref={top} style={{ "--half": `${frame.scale}px` }}>
        <svg role="img" aria-label={`${table.line}: ${layout.tiles.map(({ tile }) => tile).join(", ")}`}>
          {width > 0 &&
            tiles.map((laid) => (
              <g
                key={laid.tile}
                class={latest.includes(laid.tile) ? `laid ${pending ? "pending" : "latest"}` : "laid"}
                style={{ transform: `${place(laid)} rotate(${laid.angle}deg) scale(${frame.scale})` }}
              >
                <Bone {...laid} />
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
