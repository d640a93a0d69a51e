import { useMemo, useRef, useState } from "preact/hooks";
import { preferences } from "../device/preferences";
import { tilesOf } from "../game/hands";
import type { Line } from "../game/line";
import type { Tile } from "../game/tile";
import { type Action, ActionKind, type End } from "../gen/kozel/v1/round_pb";
import { actionAt, isPlain, matching, NO_CHOICE, realChoices, stillOpen } from "./choice";
import { nearestEnd } from "./dragging";
import type { BoardGeometry } from "./Field";
import type { Point } from "./geometry";

/** A tap this soon after the turn has come was meant to put a lifted tile back. */
const REACTION_MS = 400;

/** Turns taps and drags into one of the `legal` actions. It gives the props of the board, buttons and hand. */
export function useLaying(
  legal: readonly Action[],
  tiles: readonly Tile[],
  line: Line | undefined,
  onPlay: (action: Action) => void,
) {
  const [picked, setPicked] = useState(NO_CHOICE);
  const [dropped, setDropped] = useState<Tile>();
  const choice = stillOpen(picked, tiles, legal);
  const actions = matching(legal, choice);
  const options = realChoices(actions, line);
  const toMove = legal.length > 0;
  const turnCame = useMemo(() => ({ at: Date.now(), lifted: choice.tiles.join() }), [toMove]);

  const play = (action: Action) => {
    setPicked(NO_CHOICE);
    onPlay(action);
  };
  const lift = (tile: Tile) => setPicked({ tiles: [tile], faceDown: [] });
  const waysToLay = (tile: Tile) => realChoices(matching(legal, { tiles: [tile], faceDown: [] }), line);
  // Unless the player has asked otherwise, the first tap only lifts a tile, so that a slip plays nothing.
  const onTap = (tile: Tile) => {
    if (turnCame.lifted === tile && Date.now() - turnCame.at < REACTION_MS) return;
    setDropped(undefined);
    const lifted = choice.tiles.join() === tile;
    const [only, another] = lifted ? options : waysToLay(tile);
    if (only && !another && (lifted || (preferences.value.oneTap && isPlain(legal, tile)))) play(only);
    else if (lifted) setPicked(NO_CHOICE);
    else lift(tile);
  };

  const offers = new Map<End, () => void>();
  for (const end of line?.arms.keys() ?? []) {
    const action = actionAt(actions, end);
    if (action) offers.set(end, () => play(action));
  }
  const geometry = useRef<BoardGeometry>(null);
  const onDrop = (tile: Tile, at: Point) => {
    const [only, another] = choice.tiles.includes(tile) ? options : [];
    if (!only || !geometry.current?.isAt(at)) return;
    setDropped(tile);
    if (line && choice.tiles.length === 1) {
      const end = nearestEnd(at, [...offers.keys()], geometry.current.centreOf, !!another);
      if (end !== undefined) offers.get(end)?.();
    } else if (!another) play(only);
  };

  const forced = legal[0]?.kind !== ActionKind.LAY;
  const focusOnButtons = toMove && (forced || options.length > 1 || choice.tiles.length > 1);
  const focusInHand = options.length > 0 ? ("chosen" as const) : ("playable" as const);
  return {
    /** The tile that was last dragged onto the table. */
    dropped,
    field: { line, offers, geometry },
    choices: { legal, choice, options, line, focus: focusOnButtons, onChoose: setPicked, onPlay: play },
    hand: {
      tiles,
      playable: toMove ? legal.flatMap(tilesOf) : undefined,
      chosen: choice.tiles,
      focus: toMove && !focusOnButtons ? focusInHand : undefined,
      onTap,
      onLift: (tile: Tile) => choice.tiles.includes(tile) || lift(tile),
      onDrop,
    },
  };
}
