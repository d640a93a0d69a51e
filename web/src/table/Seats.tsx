import { Facts } from "../board/Facts";
import type { Plan } from "../board/plan";
import { Seat } from "../board/Seat";
import { sideOf } from "../game/sides";
import { ActionKind, type Move, Mover } from "../gen/kozel/v1/round_pb";
import { Phase, type TableView } from "../gen/kozel/v1/table_pb";
import { Horns } from "../match/Horns";
import { isGoat } from "../match/outcome";
import { currentRound } from "../match/view";
import { words } from "../messages/language";
import { Bubble } from "../talk/Bubble";
import type { Conversation } from "../talk/conversation";
import { ClockRing, Countdown, TimeLimit } from "./Countdown";
import type { LiveTable } from "./liveTable";

interface Props {
  live: LiveTable;
  view: TableView;
  conversation?: Conversation;
}

/** What is round the line: the other players, each where they sit as seen from our seat, and the boneyard. */
export function Seats({ plan, ...props }: Props & { plan: Plan }) {
  const { yourSeat = 0, seats, standing, status } = props.view;
  const others = seats.slice(1).map((_, index) => (yourSeat + index + 1) % seats.length);
  const inPlay = !currentRound(props.view)?.showdown && !props.view.outcome;
  return (
    <>
      {others.map((seat) => (
        <LiveSeat key={seat} {...props} seat={seat} plan={plan} />
      ))}
      <Facts box={plan.facts} {...(inPlay && { eggs: standing?.eggs, boneyard: status?.boneyardCount })}>
        <TimeLimit {...props} />
      </Facts>
    </>
  );
}

export function LiveSeat({ live, view, conversation, seat, plan }: Props & { seat: number; plan?: Plan }) {
  const { table } = words();
  const { status, seats, rules, outcome } = view;
  const { player, bot, connected, ready } = seats[seat] ?? {};
  const playing = status?.phase === Phase.PLAYING && !outcome;
  const toMove = playing && status.turn === seat;
  const away = !connected && !bot && !outcome && seat !== view.yourSeat;
  const moves = currentRound(view)?.moves.filter((move) => move.seat === seat) ?? [];
  const remark = playing && remarkOn(moves[moves.length - 1], toMove);

  return (
    <Seat
      seating={view}
      seat={seat}
      plan={plan}
      tiles={playing ? status.tileCounts[seat] : 0}
      toMove={toMove}
      away={away}
      tags={[
        ...(away ? [table.away] : []),
        ...(playing && status.onStake.includes(sideOf(rules, seat)) ? [table.onStake] : []),
        ...(status?.phase === Phase.BETWEEN_ROUNDS && ready && !bot ? [table.ready] : []),
      ]}
      onFace={toMove ? <ClockRing live={live} view={view} /> : isGoat(view, seat) && <Horns />}
      clock={toMove && !status.paused && <Countdown live={live} view={view} />}
    >
      <div>
        {remark && (
          <p key={moves.length} class="remark">
            {remark}
          </p>
        )}
      </div>
      {conversation && player && <Bubble conversation={conversation} speakerId={player.id} />}
    </Seat>
  );
}

/** What a seat says of its last move, until its next. */
function remarkOn(move: Move | undefined, toMove: boolean): string | false {
  const { table } = words();
  if (move?.action?.kind === ActionKind.DRAW) return table.drawing;
  if (toMove) return false;
  return move?.by === Mover.TIMEOUT
    ? table.byTimeout
    : move?.action?.kind === ActionKind.KNOCK && table.knocking;
}
