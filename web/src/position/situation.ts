import { create } from "@bufbuild/protobuf";
import { HAND_SIZE, tilesOf } from "../game/hands";
import { type Line, lineOf, suitAt } from "../game/line";
import { ALL_TILES, lowerFirst, type Tile } from "../game/tile";
import type { Candidate } from "../gen/kozel/v1/review_pb";
import { type Action, ActionKind, type Move, MoveSchema, type Standing } from "../gen/kozel/v1/round_pb";
import type { Seating } from "../match/names";

/** A moment of a round, as one seat sees it. It has no hidden tile. */
export interface Situation extends Seating {
  yourSeat: number;
  /** This round's moves so far. */
  moves: readonly Move[];
  /** The seat's tiles after those moves. */
  hand: readonly Tile[];
  /** What the seat has drawn, in order. Only going back needs it. */
  drawn?: readonly Tile[];
  /** The seat to move, if any. */
  turn?: number;
  standing?: Standing;
}

export function lineIn({ moves, rules }: Situation): Line | undefined {
  return lineOf(moves, rules?.variant);
}

const isDraw = ({ action }: Move) => action?.kind === ActionKind.DRAW;

export function tileCount({ moves }: Situation, seat: number): number {
  const own = moves.filter((move) => move.seat === seat);
  return HAND_SIZE + own.filter(isDraw).length - own.flatMap(({ action }) => action?.placements ?? []).length;
}

/** How many tiles can be drawn. */
export function boneyardCount({ moves, rules, seats }: Situation): number {
  return rules?.draw ? ALL_TILES.length - HAND_SIZE * seats.length - moves.filter(isDraw).length : 0;
}

/** The suits that were open when `seat` knocked. */
export function knockedOn({ moves, rules }: Situation, seat: number): number[] {
  const suits = moves.flatMap((move, index) => {
    const knocked = move.seat === seat && move.action?.kind === ActionKind.KNOCK;
    const line = knocked && lineOf(moves.slice(0, index), rules?.variant);
    return line ? [...line.arms.keys()].flatMap((end) => suitAt(line, end) ?? []) : [];
  });
  return [...new Set(suits)].sort();
}

/** The situation once the seat has laid its tiles or knocked. Nobody is to move in it. */
export function afterAction(situation: Situation, action: Action): Situation {
  const laid = tilesOf(action);
  return {
    ...situation,
    moves: [...situation.moves, create(MoveSchema, { seat: situation.yourSeat, action })],
    hand: situation.hand.filter((tile) => !laid.includes(tile)),
    turn: undefined,
  };
}

/** The situation when only `count` of its moves had been made. */
export function rewound(situation: Situation, count: number): Situation {
  const { moves, hand, yourSeat, drawn = [] } = situation;
  if (count >= moves.length) return situation;
  const undone = moves.slice(count).filter(({ seat }) => seat === yourSeat);
  const stillDrawn = drawn.slice(0, drawn.length - undone.filter(isDraw).length);
  const notYetDrawn = drawn.slice(stillDrawn.length);
  const takenBack = undone.flatMap(({ action }) => tilesOf(action));
  return {
    ...situation,
    moves: moves.slice(0, count),
    hand: [...hand, ...takenBack].filter((tile) => !notYetDrawn.includes(tile)),
    drawn: stillDrawn,
    turn: moves[count]?.seat,
  };
}

/** Whether two actions are one move to the game, for which ends of one suit are the same. */
export function sameMove(a: Action | undefined, b: Action | undefined, situation: Situation): boolean {
  const line = lineIn(situation);
  const result = ({ kind, placements }: Action) => {
    const parts = placements.map(
      ({ tile, end, faceDown }) => `${lowerFirst(tile)} ${line && suitAt(line, end)} ${faceDown}`,
    );
    // The first double becomes the cross, which shows unless they all lie face down.
    const ordered = line?.awaitsCross && placements.some(({ faceDown }) => !faceDown);
    return [kind, ...(ordered ? parts : parts.sort())].join();
  };
  return !!a && !!b && result(a) === result(b);
}

/** Every action that makes a candidate's move. */
export function waysOf({ action, same }: Candidate): Action[] {
  return action ? [action, ...same] : [];
}

export function candidateOf(action: Action, candidates: readonly Candidate[], situation: Situation) {
  return candidates.find((candidate) => waysOf(candidate).some((way) => sameMove(way, action, situation)));
}
