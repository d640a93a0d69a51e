import { useMemo, useRef, useState } from "preact/hooks";
import { playCues } from "../device/feedback";
import { preferences } from "../device/preferences";
import { cueOf } from "../device/sounds";
import { tilesOf } from "../game/hands";
import { lineOf } from "../game/line";
import { bearing, sideOf } from "../game/sides";
import type { Tile } from "../game/tile";
import { type Action, ActionKind, type End, type Move } from "../gen/kozel/v1/round_pb";
import { type Seating, sideClass } from "../match/names";
import { actionAt, isPlain, matching, NO_CHOICE, realChoices, stillOpen } from "./choice";
import { nearestEnd } from "./dragging";
import type { BoardGeometry } from "./Field";
import type { Point } from "./geometry";

/** A tap this soon after the turn has come was meant to put a lifted tile back. */
const REACTION_MS = 400;

/**
 * Turns taps and drags into one of the `legal` actions, after this round's `moves`. It returns the props of
 * the board, the buttons and the hand.
 */
export function useLaying(
  seating: Seating,
  moves: readonly Move[],
  legal: readonly Action[],
  tiles: readonly Tile[],
  onPlay: (action: Action) => void,
) {
  const { rules, seats, yourSeat = 0 } = seating;
  const line = lineOf(moves, rules?.variant);
  const lastLaid = moves.filter(({ action }) => action?.placements.length).pop();
  const [latest, mover] = [tilesOf(lastLaid?.action), lastLaid?.seat ?? 0];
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
    playCues(cueOf(action.kind));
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
    // A dragged tile is over the table already.
    from: dropped && latest.includes(dropped) ? undefined : bearing(mover, yourSeat, seats.length),
    field: { line, latest, side: sideClass(seating, sideOf(rules, mover)), offers, geometry },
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
