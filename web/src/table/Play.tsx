import { create } from "@bufbuild/protobuf";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Board } from "../board/Board";
import { Choices, DoublesOptions } from "../board/Choices";
import { Hand } from "../board/Hand";
import { useLaying } from "../board/laying";
import { tilesOf } from "../game/hands";
import { sideOf } from "../game/sides";
import { type Action, ActionKind, MoveSchema } from "../gen/kozel/v1/round_pb";
import { Phase, type TableView } from "../gen/kozel/v1/table_pb";
import { describeAction } from "../match/describe";
import { nameOf } from "../match/names";
import { currentRound } from "../match/view";
import { describeFault } from "../messages/faults";
import { words } from "../messages/language";
import type { Conversation } from "../talk/conversation";
import { Countdown } from "./Countdown";

import type { LiveTable } from "./liveTable";
import { LiveSeat, Seats } from "./Seats";
import { Tip, type TipKind } from "./Tip";
import "./Play.css";

interface Props {
  live: LiveTable;
  view: TableView;
  conversation?: Conversation;
  /** Takes the hand's place once the round is over. */
  children: ComponentChildren;
}

/** One round: the board, and under it our hand. */
export function Play({ live, view, conversation, children }: Props) {
  const { table } = words();
  const round = currentRound(view);
  const pending = pendingMove(live, view);
  const moves = [...(round?.moves ?? []), ...(pending ? [pending] : [])];
  const sent = tilesOf(pending?.action);
  const mayMove = !live.awaits("play") && !view.status?.paused && !view.seats[view.yourSeat ?? 0]?.bot;
  const over = !!round?.showdown || !!view.outcome;
  const legal = mayMove && !over ? (view.hand?.legal ?? []) : [];
  const tiles = view.hand?.tiles.filter((tile) => !sent.includes(tile)) ?? [];
  const { from, field, choices, hand } = useLaying(view, moves, legal, tiles, (action) =>
    live.send({ case: "play", value: action }),
  );
  const { line, options } = choices;

  const hint = legal[0]?.kind === ActionKind.LAY ? view.hand?.hint : undefined;
  const advice = hint && describeAction(hint, line);
  useEffect(() => {
    const faceDown = hint?.placements.filter((laid) => laid.faceDown).map(({ tile }) => tile) ?? [];
    if (hint) choices.onChoose({ tiles: tilesOf(hint), faceDown });
  }, [advice]);

  const step = view.version?.step;
  const seatProps = { live, view, conversation };
  const refusal = live.refusal.value;

  return (
    <>
      <Board
        class="play-board"
        {...field}
        from={from}
        pending={sent.length > 0}
        players={view.seats.length}
        around={(plan) => <Seats {...seatProps} plan={plan} />}
      >
        {!line && !over && <p class="empty-table">{round ? table.round(round.number) : table.shuffling}</p>}
        <Tip kind={advice || refusal ? undefined : tipFor(view, legal, options.length)} />
        {refusal ? (
          <p key="refusal" class="by-the-line refusal" role="alert">
            {describeFault(refusal)}
          </p>
        ) : (
          advice && (
            <p key="advice" class="by-the-line advice" role="alert">
              {table.botWouldLay(advice)}
            </p>
          )
        )}
        {options.length > 0 && <DoublesOptions {...choices} />}
      </Board>
      {over ? (
        children
      ) : view.yourSeat === undefined ? (
        <div class="watching">
          <LiveSeat {...seatProps} seat={0} />
          <p class="hint">{table.watching}</p>
        </div>
      ) : (
        <div class={legal.length > 0 ? "ours to-move" : "ours"}>
          <div class="my-seat">
            <LiveSeat {...seatProps} seat={view.yourSeat} />
          </div>
          <Turn live={live} view={view} brief={options.length > 1} />
          <Choices {...choices} step={step} />
          <Hand {...hand} tableId={live.tableId} round={round?.number} step={step} />
        </div>
      )}
    </>
  );
}

function tipFor(view: TableView, legal: readonly Action[], ways: number): TipKind | undefined {
  if (view.yourSeat === undefined || view.outcome) return undefined;
  const round = currentRound(view);
  if (round?.showdown) return view.rules?.variant === "sea" ? undefined : "score";
  if (legal[0]?.kind !== ActionKind.LAY) return undefined;
  if (ways > 1) return "end";
  const hasLaid = round?.moves.some(
    ({ seat, action }) => seat === view.yourSeat && action?.placements.length,
  );
  return hasLaid ? undefined : "lay";
}

/** Our move, shown at once while the server's answer is on its way. */
function pendingMove(live: LiveTable, view: TableView) {
  for (const { command } of live.pendingCommands.value) {
    if (command.kind.case === "play" && command.version?.step === view.version?.step) {
      return create(MoveSchema, { seat: view.yourSeat, action: command.kind.value });
    }
  }
  return undefined;
}

/** Whose turn it is, and our clock. If `brief`, the buttons beside it need the room of its words. */
function Turn({ live, view, brief }: { live: LiveTable; view: TableView; brief: boolean }) {
  const { table } = words();
  const { status, yourSeat = 0 } = view;
  if (status?.phase !== Phase.PLAYING) return null;
  const ours = status.turn === yourSeat;
  const call = currentRound(view)?.moves.length ? table.yourTurn : table.yourLead;
  const whose = ours ? call : table.turnOf(nameOf(view, status.turn));
  return (
    <p class={brief ? "whose brief" : "whose"}>
      <b>{live.awaits("play") ? table.sending : whose}</b>
      {status.onStake.includes(sideOf(view.rules, yourSeat)) && <small>{table.onStake}</small>}
      {ours && !status.paused && <Countdown live={live} view={view} inFull />}
    </p>
  );
}
