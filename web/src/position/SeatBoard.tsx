import type { ComponentChildren } from "preact";
import { Board } from "../board/Board";
import { Choices, DoublesOptions } from "../board/Choices";
import { placedIn } from "../board/geometry";
import { Hand } from "../board/Hand";
import { useLaying } from "../board/laying";
import type { Plan } from "../board/plan";
import { Seat } from "../board/Seat";
import { playCues } from "../device/feedback";
import { tilesOf } from "../game/hands";
import { bearing, sideOf } from "../game/sides";
import type { Tile } from "../game/tile";
import { type Action, ActionKind, type End } from "../gen/kozel/v1/round_pb";
import { sideClass } from "../match/names";
import { pageWords, words } from "../messages/language";
import { Score } from "../sheet/Score";
import { type Mark, marksOnEnd, marksOnTile } from "./Marks";
import { type Open, OpenTable } from "./OpenTable";
import { boneyardCount, knockedOn, lineIn, type Situation, tileCount } from "./situation";
import "../board/facts.css";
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
  const { rules, seats, yourSeat, moves, hand: tiles, standing, turn } = situation;
  const { dropped, field, choices, hand } = useLaying(legal, tiles, lineIn(situation), (action) => {
    playCues(action.kind === ActionKind.LAY ? "slap" : action.kind === ActionKind.DRAW ? "draw" : "knock");
    onPlay?.(action);
  });
  const { seat: mover = 0, action } = moves.filter((move) => move.action?.placements.length).pop() ?? {};
  const latest = action ? tilesOf(action) : [];
  const line = {
    ...field,
    latest,
    side: sideClass(situation, sideOf(rules, mover)),
    over: (end: End) => marksOnEnd(marks, end),
  };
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
          // A dragged tile is over the table already.
          from={dropped && latest.includes(dropped) ? undefined : bearing(mover, yourSeat, seats.length)}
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
  const { table, sheet } = words();
  const { rules, seats, yourSeat, standing, turn } = situation;
  const boneyard = boneyardCount(situation);
  // Here a knock's bubble stays, and on a phone it would cover the eggs where a match has them.
  const { top } = plan.field;
  const facts = plan.wide || seats.length < 4 ? plan.facts : { ...plan.facts, top: top - 24, bottom: top };
  return (
    <div style={{ "--face-size": `${plan.faceSize}px` }}>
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
      <div class="facts" style={placedIn(facts)}>
        {!!standing?.eggs && <b>{sheet.eggs(standing.eggs)}</b>}
        {boneyard > 0 && (
          <b>
            {table.boneyard}: {boneyard}
          </b>
        )}
      </div>
    </div>
  );
}
