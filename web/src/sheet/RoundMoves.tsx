import { useEffect, useRef } from "preact/hooks";
import { TileShape } from "../board/TileFace";
import { sideOf } from "../game/sides";
import { halves } from "../game/tile";
import { ActionKind, Mover, type Round } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { nameOf, sideClass } from "../match/names";
import { words } from "../messages/language";
import "./RoundMoves.css";

/** Lists a round's moves, and keeps the newest in sight. */
export function RoundMoves({ view, round }: { view: TableView; round: Round | undefined }) {
  const { table, result } = words();
  const moves = round?.moves ?? [];
  const list = useRef<HTMLOListElement>(null);
  const copied = moves.filter(({ by }) => by === Mover.COPIED).length;
  useEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [moves.length]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to scroll it
    <ol ref={list} class="round-moves" aria-label={result.moves} tabIndex={0}>
      {round && <li class="faint">{table.round(round.number)}</li>}
      {moves.flatMap(({ seat, action }, index) => [
        <li key={index} class={sideClass(view, sideOf(view.rules, seat))}>
          <b class="one-line">{nameOf(view, seat)}</b>
          {action?.placements.map(({ tile, faceDown }) => (
            <svg
              key={tile}
              viewBox="-1 -.55 2 1.2"
              role="img"
              aria-label={faceDown ? table.faceDown(tile) : tile}
            >
              <TileShape inner={halves(tile)[0]} outer={halves(tile)[1]} faceDown={faceDown} />
            </svg>
          ))}
          {action?.kind !== ActionKind.LAY && (
            <small>{action?.kind === ActionKind.DRAW ? result.drew : table.knocked}</small>
          )}
        </li>,
        index + 1 === copied && (
          <li key="copied" class="faint">
            ↑ {table.byCopy}
          </li>
        ),
      ])}
    </ol>
  );
}
