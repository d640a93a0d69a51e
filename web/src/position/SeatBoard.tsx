import type { ComponentChildren } from "preact";
import { Board } from "../board/Board";
import { Choices, DoublesOptions } from "../board/Choices";
import { Facts } from "../board/Facts";
import { Hand } from "../board/Hand";
import { useLaying } from "../board/laying";
import type { Plan } from "../board/plan";
import { Seat } from "../board/Seat";
import { sideOf } from "../game/sides";
import type { Tile } from "../game/tile";
import type { Action, End } from "../gen/kozel/v1/round_pb";
import { pageWords, words } from "../messages/language";
import { Score } from "../sheet/Score";
import { type Mark, marksOnEnd, marksOnTile } from "./Marks";
import { type Open, OpenTable } from "./OpenTable";
import { boneyardCount, knockedOn, type Situation, tileCount } from "./situation";

import "./SeatBoard.css";

export interface SeatBoardProps {
  situation: Situation;
  /** What the reader may play. The board knows no rules. */
  legal?: readonly Action[];
  onPlay?(action: Action): void;
  /** A tap on a tile that no legal action lays. */
  onMisfit?(tile: Tile): void;
  marks?: readonly Mark[];
  /** Turns every hand face up. */
  open?: Open;
  /** Goes where the buttons of a move do. */
  children?: ComponentChildren;
}

/** The table from one seat, with the score and that seat's hand. A tile is laid as in a match. */
export function SeatBoard(props: SeatBoardProps) {
  const { situation, legal = [], onPlay, onMisfit, marks = [], open, children } = props;
  const { seats, yourSeat, moves, hand: tiles, standing, turn } = situation;
  const { from, field, choices, hand } = useLaying(situation, moves, legal, tiles, (action) =>
    onPlay?.(action),
  );
  const line = { ...field, over: (end: End) => marksOnEnd(marks, end) };
  const playing = legal.length > 0;
  const doubles = choices.options.length > 0 && <DoublesOptions {...choices} />;
  const withHand = !open || playing;

  return (
    <div class={withHand ? "seat-board" : "seat-board all-open"}>
      {open ? (
        <OpenTable situation={situation} open={open} marks={marks} field={line}>
          {doubles}
        </OpenTable>
      ) : (
        <Board
          class="seat-board-table"
          {...line}
          from={from}
          players={seats.length}
          around={(plan) => <Others situation={situation} plan={plan} />}
        >
          {doubles}
        </Board>
      )}
      <div class="seat-board-row">
        {withHand && (
          <div class="own-seat" data-to-move={turn === yourSeat}>
            <Seat seating={situation} seat={yourSeat} toMove={turn === yourSeat} />
          </div>
        )}
        {standing && choices.options.length < 2 && <Score view={situation} />}
        <Choices {...choices} step={moves.length} />
        {children}
      </div>
      {withHand && (
        <div class="own-hand">
          <Hand
            // A tile that comes back to the hand takes its place in the order.
            key={[...tiles].sort().join()}
            {...hand}
            disabled={!playing}
            chosen={playing ? hand.chosen : []}
            onTap={(tile) => {
              hand.onTap(tile);
              if (!hand.playable?.includes(tile)) onMisfit?.(tile);
            }}
            step={moves.length}
            over={(tile) => marksOnTile(marks, tile)}
          />
        </div>
      )}
    </div>
  );
}

/** The other players, with their tiles face down and the suits that they knocked on. */
function Others({ situation, plan }: { situation: Situation; plan: Plan }) {
  const { table } = words();
  const { rules, seats, yourSeat, standing, turn } = situation;

  // A knock's bubble stays up on this board, so on a phone the facts move down from under it.
  const { top } = plan.field;
  const facts = plan.wide || seats.length < 4 ? plan.facts : { ...plan.facts, top: top - 24, bottom: top };
  return (
    <>
      {[...seats.keys()]
        .filter((seat) => seat !== yourSeat)
        .map((seat) => {
          const suits = knockedOn(situation, seat);
          // A bubble has no room for commas between many.
          const knocks = suits.join(suits.length > 2 ? " " : ", ");
          return (
            <Seat
              key={seat}
              seating={situation}
              seat={seat}
              plan={plan}
              tiles={tileCount(situation, seat)}
              toMove={turn === seat}
              tags={standing?.onStake.includes(sideOf(rules, seat)) ? [table.onStake] : []}
            >
              <div>{knocks && <p key={knocks}>{pageWords().position.knockedOn(knocks)}</p>}</div>
            </Seat>
          );
        })}
      <Facts box={facts} eggs={standing?.eggs} boneyard={boneyardCount(situation)} />
    </>
  );
}
