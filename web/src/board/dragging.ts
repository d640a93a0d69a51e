import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Tile } from "../game/tile";
import type { Point } from "./geometry";

/** A thumb that slides less far than this has slipped. */
const MIN_DRAG_PX = 70;
/** An end is meant if it is this much nearer than any other. */
const CLEARLY_NEARER = 0.6;

export interface DragHandlers {
  /** The tile is over another one of the hand. */
  onPass(tile: Tile, other: Tile): void;
  /** The tile has left the hand. */
  onLift(tile: Tile): void;
  /** It is let go, far enough from where it was picked up. */
  onDrop(tile: Tile, at: Point): void;
}

/** Follows a tile under a finger or the mouse. `dragged` is where it is, once it has left the hand. */
export function useDragging(hand: RefObject<HTMLElement | null>, handlers: DragHandlers) {
  const [dragged, setDragged] = useState<Point & { tile: Tile }>();
  const latest = useRef(handlers);
  latest.current = handlers;
  const drag = useRef<{ tile: Tile; from: Point; pointer: number; held: boolean; moved: boolean }>(undefined);

  // On the window, since a tile that changes its place in the hand loses the pointer.
  useEffect(() => {
    const follow = ({ type, pointerId, clientX: x, clientY: y }: PointerEvent) => {
      const now = drag.current;
      if (!now?.held || now.pointer !== pointerId) return;
      const under = document.elementFromPoint(x, y);
      const overHand = !!hand.current?.contains(under);
      const other = overHand && under?.closest("button")?.value;
      const away = !overHand && distance(now.from, { x, y }) > MIN_DRAG_PX / 2;
      now.held = type === "pointermove";
      setDragged(now.held && away ? { tile: now.tile, x, y } : undefined);
      if (now.held && away) latest.current.onLift(now.tile);
      if (now.held && other && other !== now.tile) latest.current.onPass(now.tile, other);
      now.moved ||= away || (!!other && other !== now.tile);
      // The table is just above the hand, where a thumb that orders the tiles overshoots.
      if (now.moved && other) now.from = { x, y };
      if (type === "pointerup" && distance(now.from, { x, y }) > MIN_DRAG_PX) {
        latest.current.onDrop(now.tile, { x, y });
      }
    };
    const types = ["pointermove", "pointerup", "pointercancel"] as const;
    for (const type of types) addEventListener(type, follow);
    return () => {
      for (const type of types) removeEventListener(type, follow);
    };
  }, []);

  return {
    dragged,
    startDrag(tile: Tile, { pointerId, clientX: x, clientY: y }: PointerEvent): void {
      drag.current = { tile, from: { x, y }, pointer: pointerId, held: true, moved: false };
    },
    /** Whether a click is only the end of a drag. A keyboard click has `detail` 0. */
    endsDrag: ({ detail }: MouseEvent) => detail > 0 && !!drag.current?.moved,
  };
}

/** The end that a tile dropped `at` is meant for: the nearest, and if `mustBeClear` only by a wide margin. */
export function nearestEnd<End>(
  at: Point,
  ends: readonly End[],
  centreOf: (end: End) => Point,
  mustBeClear: boolean,
): End | undefined {
  const far = (end: End) => distance(at, centreOf(end));
  const [nearest, next] = [...ends].sort((a, b) => far(a) - far(b));
  if (nearest === undefined || next === undefined || !mustBeClear) return nearest;
  return far(nearest) > CLEARLY_NEARER * far(next) ? undefined : nearest;
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
