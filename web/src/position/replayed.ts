import { afterMoves } from "../game/hands";
import type { TableView } from "../gen/kozel/v1/table_pb";
import type { Position } from "../match/position";
import type { Open } from "./OpenTable";
import type { Situation } from "./situation";

// A position of a finished match, split into what one seat could see and what it could not.

export function situationAt(view: TableView, at: Position, seat: number): Situation {
  const { moves = [], showdown } = view.rounds[at.round] ?? {};
  const { before, after } = showdown?.line ?? {};
  const ended = at.move >= moves.length;
  return {
    rules: view.rules,
    seats: view.seats,
    yourSeat: seat,
    moves: moves.slice(0, at.move),
    hand: hiddenAt(view, at).hands[seat] ?? [],
    turn: moves[at.move]?.seat,
    // A round that was cut short has no line, and changed nothing.
    standing: (ended ? after : before) ?? view.standing,
  };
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
