import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { readStored, tableKey, writeStored } from "../device/storage";
import type { Tile } from "../game/tile";
import { words } from "../messages/language";
import { type DragHandlers, useDragging } from "./dragging";
import { useKeyboardFocus } from "./keyboard";
import { inOrder, moved } from "./order";
import { TileFace } from "./TileFace";
import "./Hand.css";

interface Props extends Omit<DragHandlers, "onPass"> {
  /** With these, the order of the tiles is kept over a reload. */
  tableId?: string;
  round?: number;
  tiles: readonly Tile[];
  /** Absent unless it is our turn. */
  playable?: readonly Tile[];
  chosen: readonly Tile[];
  /** Which tile takes the keyboard's focus: the first chosen, or the first that fits. */
  focus?: "chosen" | "playable";
  /** The focus is moved again when this changes. */
  step: unknown;
  /** The tiles are only to be looked at. */
  disabled?: boolean;
  onTap(tile: Tile): void;
  /** Laid over a tile. */
  over?(tile: Tile): ComponentChildren;
}

/** Our tiles. Dragging one, or Shift with an arrow key, moves it to another place in the hand. */
export function Hand(props: Props) {
  const { tableId, round = 0, tiles, playable, chosen, focus, step, onTap, onLift, onDrop, over } = props;
  const { table } = words();
  const [order, setOrder] = useOrder(tableId, round, tiles);
  const onPass = (tile: Tile, other: Tile) => setOrder(moved(order, tile, order.indexOf(other)));
  const hand = useRef<HTMLFieldSetElement>(null);
  const { dragged, startDrag, endsDrag } = useDragging(hand, { onPass, onLift, onDrop });
  const buttonAt = (place: number) => hand.current?.children[place] as HTMLElement | undefined;
  const focusable = focus && { chosen, playable }[focus];
  useKeyboardFocus(() => buttonAt(order.findIndex((tile) => focusable?.includes(tile))), [focus, step]);

  const onArrow = (event: KeyboardEvent, tile: Tile) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey) return;
    const button = event.currentTarget as HTMLElement;
    const place = order.indexOf(tile) + by;
    if (!event.shiftKey) return buttonAt(place)?.focus();
    setOrder(moved(order, tile, place));
    // An element loses the focus when it is moved.
    requestAnimationFrame(() => button.focus());
  };

  return (
    <fieldset
      ref={hand}
      class={order.length > 7 ? "hand long" : order.length > 5 ? "hand six" : "hand"}
      aria-label={table.yourHand}
      disabled={props.disabled}
    >
      {order.map((tile) => (
        <button
          key={tile}
          type="button"
          value={tile}
          class={playable && (playable.includes(tile) ? "fits" : "idle")}
          aria-label={playable?.includes(tile) ? `${tile}, ${table.fits}` : tile}
          aria-pressed={chosen.includes(tile)}
          data-carried={dragged?.tile === tile ? "" : undefined}
          onPointerDown={(event) => startDrag(tile, event)}
          onKeyDown={(event) => onArrow(event, tile)}
          onClick={(event) => endsDrag(event) || onTap(tile)}
        >
          <TileFace tile={tile} />
          {over?.(tile)}
        </button>
      ))}
      {dragged && (
        <div
          class="carried"
          aria-hidden="true"
          style={{ transform: `translate(${dragged.x}px, ${dragged.y}px)` }}
        >
          <TileFace tile={dragged.tile} />
        </div>
      )}
    </fieldset>
  );
}

function useOrder(tableId: string | undefined, round: number, tiles: readonly Tile[]) {
  const key = tableId && tableKey("hand", tableId);
  const [given, setGiven] = useState(() => {
    const kept = key ? readStored<{ round: number; order: Tile[] }>(key) : undefined;
    return kept?.round === round ? kept.order : [...tiles].sort();
  });
  // A tile keeps its place while its move is pending, in case the move is refused.
  const order = inOrder(tiles, given);
  const drawn = order.filter((tile) => !given.includes(tile));
  useLayoutEffect(() => {
    if (drawn.length > 0) setGiven([...given, ...drawn]);
    else if (key) writeStored(key, { round, order: given });
  }, [given, drawn.length]);
  return [order, setGiven] as const;
}
