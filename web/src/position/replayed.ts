import { afterMoves } from "../game/hands";
import { ActionKind, type Standing } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import type { Position } from "../match/position";
import type { Open } from "./OpenTable";
import type { Situation } from "./situation";

// A position of a finished match, split into what one seat could see and what it could not.

export function situationAt(view: TableView, at: Position, seat: number): Situation {
  const { moves: all = [], showdown } = view.rounds[at.round] ?? {};
  const moves = all.slice(0, at.move);
  const drawers = moves.filter(({ action }) => action?.kind === ActionKind.DRAW).map((move) => move.seat);
  return {
    rules: view.rules,
    // The view says whose seat a bot held at the match's end.
    seats: view.seats.map(({ player, bot }) => ({ player, bot: player ? undefined : bot })),
    yourSeat: seat,
    moves,
    hand: hiddenAt(view, at).hands[seat] ?? [],
    drawn: showdown?.boneyard.filter((_, index) => drawers[index] === seat),
    turn: all[at.move]?.seat,
    standing: standingAt(view, at),
  };
}

function standingAt(view: TableView, at: Position): Standing | undefined {
  const { moves = [], showdown } = view.rounds[at.round] ?? {};
  // A round that was cut short has no line, and changed nothing.
  if (!showdown?.line) return view.standing;
  const { before, after, sides } = showdown.line;
  if (at.move >= moves.length) return after;
  // The lead can put a side on the stake.
  const onStake = [...sides.keys()].filter((side) => sides[side]?.onStake);
  return before && at.move > 0 ? { ...before, onStake } : before;
}

export function hiddenAt(view: TableView, at: Position): Open {
  const { moves = [], showdown } = view.rounds[at.round] ?? {};
  const { dealt = [], boneyard = [], line } = showdown ?? {};
  const ended = at.move >= moves.length;
  return {
    ...afterMoves({ hands: dealt.map(({ tiles }) => tiles), boneyard }, moves.slice(0, at.move)),
    worth: ended ? line?.worth : undefined,
    goats: ended && at.round === view.rounds.length - 1 ? view.outcome?.goats : undefined,
  };
}
