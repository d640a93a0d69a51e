import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { TileFace } from "../board/Bone";
import type { Tile } from "../game/tile";
import { words } from "../messages/language";
import { recall, remember, tableKey } from "../storage";
import { inOrder, moved } from "./order";

interface Props {
  tableId: string;
  round: number;
  tiles: readonly Tile[];
  /** Absent unless it is our turn. */
  playable?: readonly Tile[];
  chosen: readonly Tile[];
  onTap(tile: Tile): void;
}

/** Our tiles. Dragging one, or Shift with an arrow key, moves it to another place in the hand. */
export function Hand({ tableId, round, tiles, playable, chosen, onTap }: Props) {
  const [order, setOrder] = useOrder(tableId, round, tiles);
  const drag = useRef<{ tile: Tile; moved: boolean }>(undefined);

  const dragOver = (event: PointerEvent) => {
    if (!drag.current || event.buttons === 0) return;
    const under = document.elementFromPoint(event.clientX, event.clientY)?.closest(".hand button");
    const place = order.indexOf(under?.getAttribute("value") ?? "");
    if (place < 0 || order[place] === drag.current.tile) return;
    drag.current.moved = true;
    setOrder(moved(order, drag.current.tile, place));
  };
  const shift = (event: KeyboardEvent, tile: Tile) => {
    drag.current = undefined;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || !event.shiftKey) return;
    const button = event.currentTarget as HTMLElement;
    setOrder(moved(order, tile, order.indexOf(tile) + step));
    // An element loses the focus when it is moved.
    requestAnimationFrame(() => button.focus());
  };

  return (
    <fieldset
      class={order.length > 7 ? "hand long" : "hand"}
      aria-label={words().table.yourHand}
      onPointerMove={dragOver}
    >
      {order.map((tile) => (
        <button
          key={tile}
          type="button"
          value={tile}
          class={playable && (playable.includes(tile) ? "fits" : "idle")}
          aria-pressed={chosen.includes(tile)}
          onPointerDown={() => {
            drag.current = { tile, moved: false };
          }}
          onKeyDown={(event) => shift(event, tile)}
          onClick={() => drag.current?.moved || onTap(tile)}
        >
          <TileFace tile={tile} />
        </button>
      ))}
    </fieldset>
  );
}

function useOrder(tableId: string, round: number, tiles: readonly Tile[]) {
  const key = tableKey("hand", tableId);
  const [given, setGiven] = useState(() => {
    const kept = recall<{ round: number; order: Tile[] }>(key);
    return kept?.round === round ? kept.order : [...tiles].sort();
  });
  // A tile keeps its place while its move is pending, in case the move is refused.
  const order = inOrder(tiles, given);
  const drawn = order.filter((tile) => !given.includes(tile));
  useLayoutEffect(() => {
    if (drawn.length > 0) setGiven([...given, ...drawn]);
    else remember(key, { round, order: given });
  }, [given, drawn.length]);
  return [order, setGiven] as const;
}
