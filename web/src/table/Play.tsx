import { create } from "@bufbuild/protobuf";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import { lineOf } from "../game/line";
import { sideOf } from "../game/sides";
import { type Action, type End, MoveSchema, RoundEnd } from "../gen/kozel/v1/round_pb";
import { Phase, type TableView } from "../gen/kozel/v1/table_pb";
import { words } from "../messages/language";
import { inWords } from "../site/Trouble";
import { Choices } from "./Choices";
import { Countdown, TimeLimit } from "./Countdown";
import { actionAt, matching, NO_CHOICE, realChoices, stillOpen, tilesOf } from "./choice";
import { Hand } from "./Hand";
import type { LiveTable } from "./live";
import { nameOf } from "./names";
import { Plate } from "./Seats";
import { tellEnd, tellMove } from "./telling";
import { currentRound } from "./view";

interface Props {
  live: LiveTable;
  view: TableView;
  /** Takes the hand's place once the round is over. */
  children: ComponentChildren;
}

/** One round: the board, and under it our hand. */
export function Play({ live, view, children }: Props) {
  const { table } = words();
  const [picked, setPicked] = useState(NO_CHOICE);
  const round = currentRound(view);
  const pending = pendingMove(live, view);
  const moves = [...(round?.moves ?? []), ...(pending ? [pending] : [])];
  const line = lineOf(moves, view.rules?.variant);
  const lastLaid = moves.filter((move) => move.action?.placements.length).pop()?.action;
  const sent = pending?.action ? tilesOf(pending.action) : [];

  const mayMove = !live.awaits("play") && !view.status?.paused && !view.seats[view.yourSeat ?? 0]?.bot;
  const over = !!round?.showdown || !!view.outcome;
  const legal = mayMove && !over ? (view.hand?.legal ?? []) : [];
  const tiles = view.hand?.tiles.filter((tile) => !sent.includes(tile)) ?? [];
  const choice = stillOpen(picked, tiles, legal);
  const actions = matching(legal, choice);
  const options = realChoices(actions, line);

  const play = (action: Action) => {
    setPicked(NO_CHOICE);
    live.send({ case: "play", value: action });
  };
  // The first tap only lifts a tile, so that a slip of the thumb plays nothing.
  const tap = (tile: string) => {
    if (choice.tiles.join() !== tile) setPicked({ tiles: [tile], faceDown: [] });
    else if (options[0] && options.length === 1) play(options[0]);
    else if (options.length === 0) setPicked(NO_CHOICE);
  };
  const offers = new Map<End, () => void>();
  for (const end of line?.arms.keys() ?? []) {
    const action = actionAt(actions, end);
    if (action) offers.set(end, () => play(action));
  }
  const end = round?.showdown?.line?.end;

  return (
    <>
      <Board line={line} latest={lastLaid ? tilesOf(lastLaid) : []} pending={sent.length > 0} offers={offers}>
        {!round && !over && <p class="stamp quiet">{table.shuffling}</p>}
        {round && end && end !== RoundEnd.OUT && (
          <p class="stamp" aria-hidden="true">
            {tellEnd(view, round)}
          </p>
        )}
        <Caption live={live} view={view} />
      </Board>
      {over ? (
        children
      ) : view.yourSeat === undefined ? (
        <div class="watching">
          <ul class="seats">
            <Plate live={live} view={view} seat={0} />
          </ul>
          <p class="hint">{table.watching}</p>
        </div>
      ) : (
        <div class={legal.length > 0 ? "ours to-move" : "ours"}>
          <div class="turn">
            <Turn live={live} view={view} />
            <Choices
              legal={legal}
              choice={choice}
              options={options}
              line={line}
              onChoose={setPicked}
              onPlay={play}
            />
          </div>
          <Hand
            tableId={live.tableId}
            round={round?.number ?? 0}
            tiles={tiles}
            playable={legal.length > 0 ? legal.flatMap(tilesOf) : undefined}
            chosen={choice.tiles}
            onTap={tap}
          />
        </div>
      )}
    </>
  );
}

/** Our move, shown at once while the server's answer is on its way. */
function pendingMove(live: LiveTable, view: TableView) {
  for (const { command } of live.unanswered.value) {
    if (command.kind.case === "play" && command.version?.step === view.version?.step) {
      return create(MoveSchema, { seat: view.yourSeat, action: command.kind.value });
    }
  }
  return undefined;
}

/** Along the board's edge: the last move or why ours was refused, and what lies aside. */
function Caption({ live, view }: { live: LiveTable; view: TableView }) {
  const { table, sheet } = words();
  const round = currentRound(view);
  const last = round?.moves[round.moves.length - 1];
  const refusal = live.refusal.value;
  return (
    <div class="caption">
      <span class={refusal ? "refusal" : "last-move"} aria-live="polite">
        {refusal ? inWords(refusal) : last ? tellMove(view, last) : round && table.round(round.number)}
      </span>
      <TimeLimit live={live} view={view} />
      {!!view.standing?.eggs && <b>{sheet.eggs(view.standing.eggs)}</b>}
      {!!view.status?.boneyard && !round?.showdown && (
        <b class="boneyard">
          {table.boneyard}: {view.status.boneyard}
        </b>
      )}
    </div>
  );
}

function Turn({ live, view }: { live: LiveTable; view: TableView }) {
  const { table } = words();
  const { status, yourSeat = 0 } = view;
  if (status?.phase !== Phase.PLAYING) return null;
  const ours = status.turn === yourSeat;
  const call = currentRound(view)?.moves.length ? table.yourTurn : table.yourLead;
  const whose = ours ? call : table.turnOf(nameOf(view, status.turn));
  return (
    <p class="whose">
      <b aria-live="polite">{live.awaits("play") ? table.sending : whose}</b>
      {status.onStake.includes(sideOf(view.rules, yourSeat)) && <small>{table.onStake}</small>}
      {ours && !status.paused && <Countdown live={live} view={view} inFull />}
    </p>
  );
}
