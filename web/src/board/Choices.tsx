import { useRef } from "preact/hooks";
import { tilesOf } from "../game/hands";
import { type Line, suitAt } from "../game/line";
import type { Tile } from "../game/tile";
import { type Action, ActionKind } from "../gen/kozel/v1/round_pb";
import { words } from "../messages/language";
import { TickBox } from "../ui/TickBox";
import { type Choice, doublesToAdd, mayLieFaceDown, NO_CHOICE } from "./choice";
import { useKeyboardFocus } from "./keyboard";
import "./Choices.css";

interface Props {
  legal: readonly Action[];
  choice: Choice;
  /** The really different ways to lay the chosen tiles. */
  options: readonly Action[];
  line: Line | undefined;
  /** Whether the first button takes the keyboard's focus. */
  focus: boolean;
  /** The focus is moved again when this changes. */
  step: unknown;
  onChoose(choice: Choice): void;
  onPlay(action: Action): void;
}

/** The buttons for the player's turn: lay, knock or draw. */
export function Choices({ legal, choice, options, line, focus, step, onChoose, onPlay }: Props) {
  const { table } = words();
  const box = useRef<HTMLDivElement>(null);
  useKeyboardFocus(
    () => (focus ? box.current?.querySelector<HTMLElement>(":scope > button") : undefined),
    [focus, step],
  );
  const [first] = legal;
  if (!first) return null;

  const label = (action: Action) => {
    const [placement, second] = action.placements;
    if (!placement) return action.kind === ActionKind.DRAW ? table.draw : table.knock;
    if (options.length === 1 || !line) return second ? table.layAll : table.lay;
    return second ? table.crossWith(placement.tile) : table.layOn(suitAt(line, placement.end) ?? 0);
  };
  const offered = first.kind === ActionKind.LAY ? options : [first];
  const mostDoubles = legal.map(tilesOf).reduce((most, tiles) => (tiles.length > most.length ? tiles : most));

  return (
    <div ref={box} class={offered.length > 1 ? "choices several" : "choices"}>
      {offered.map((action) => (
        <button key={label(action)} type="button" class="button primary" onClick={() => onPlay(action)}>
          {label(action)}
        </button>
      ))}
      {offered.length === 0 && mostDoubles.length > 1 && (
        <button type="button" class="button" onClick={() => onChoose({ ...NO_CHOICE, tiles: mostDoubles })}>
          {table.severalDoubles}
        </button>
      )}
      {offered.length === 0 && mostDoubles.length === 1 && (
        <span class="hint">{choice.tiles.length > 0 ? table.doesNotFit : table.chooseTile}</span>
      )}
    </div>
  );
}

/** More doubles to go with the chosen one, and which of them lie face down. */
export function DoublesOptions({ legal, choice, onChoose }: Pick<Props, "legal" | "choice" | "onChoose">) {
  const { table } = words();
  const toggled = (tiles: readonly Tile[], tile: Tile) =>
    tiles.includes(tile) ? tiles.filter((other) => other !== tile) : [...tiles, tile];
  const more = doublesToAdd(legal, choice);
  const closing = choice.tiles.filter((tile) => mayLieFaceDown(legal, tile));
  if (more.length + closing.length === 0) return null;
  return (
    <div class="doubles-options">
      {more.map((tile) => (
        <button
          key={tile}
          type="button"
          class="button"
          onClick={() => onChoose({ ...choice, tiles: [...choice.tiles, tile] })}
        >
          {table.withDouble(tile)}
        </button>
      ))}
      {closing.length > 0 && (
        <fieldset class="closing">
          <legend>{table.layFaceDown}</legend>
          {closing.map((tile) => (
            <TickBox
              key={tile}
              checked={choice.faceDown.includes(tile)}
              onChange={() => onChoose({ ...choice, faceDown: toggled(choice.faceDown, tile) })}
            >
              {tile}
            </TickBox>
          ))}
        </fieldset>
      )}
    </div>
  );
}
