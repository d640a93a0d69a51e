import { create } from "@bufbuild/protobuf";
import { PlayerSchema } from "../gen/kozel/v1/player_pb";
import type { Puzzle, PuzzleMove, PuzzleSolution } from "../gen/kozel/v1/puzzle_pb";
import { ReasonKind, Theme } from "../gen/kozel/v1/review_pb";
import { type Action, ActionKind, type Move } from "../gen/kozel/v1/round_pb";
import { describeMove } from "../match/describe";
import { nameOf } from "../match/names";
import { pageWords, words } from "../messages/language";
import { me } from "../net/session";
import { type Situation, sameMove, waysOf } from "../position/situation";

const REASONS_OF: Partial<Record<Theme, ReasonKind[]>> = {
  [Theme.FISH]: [ReasonKind.MAKES_FISH, ReasonKind.BAD_FISH, ReasonKind.FISH_WON, ReasonKind.FISH_LOST],
  [Theme.PARTNER]: [
    ReasonKind.PARTNER_KNOCKED,
    ReasonKind.PARTNER_SUIT,
    ReasonKind.PARTNER_STUCK,
    ReasonKind.PARTNER_DOUBLE,
  ],
  [Theme.DOUBLE]: [ReasonKind.LONE_DOUBLE, ReasonKind.DOUBLE_STRANDED],
  [Theme.SCORE]: [
    ReasonKind.LOSES_MATCH,
    ReasonKind.WINS_MATCH,
    ReasonKind.OPENS_YOUR_SCORE,
    ReasonKind.OPENS_THEIR_SCORE,
    ReasonKind.BURNS_HANGING,
    ReasonKind.EGGS,
  ],
};

export function situationOf({ rules, moves, hand, standing }: Puzzle): Situation {
  // A puzzle names nobody, so each seat gets a made-up face, and is named by its relation to the solver.
  const own = me.value && { id: me.value.id, face: me.value.face };
  const seats = pageWords().puzzles.seats.map((name, seat) => ({
    player: create(PlayerSchema, { id: `${seat}`, name, ...(seat === 0 && own) }),
  }));
  return { rules, seats, yourSeat: 0, turn: 0, moves, hand, standing };
}

/** The solution's move that an action comes to. */
export function moveIn({ moves }: PuzzleSolution, action: Action, at: Situation): PuzzleMove | undefined {
  return moves.find(
    ({ candidate }) => candidate && waysOf(candidate).some((way) => sameMove(way, action, at)),
  );
}

/** The move to compare the answer with: the solver's wrong one, or else the best that shows the theme. */
export function rivalIn({ moves, theme }: PuzzleSolution, move?: PuzzleMove): PuzzleMove | undefined {
  const wrong = moves.slice(1);
  if (move && wrong.includes(move)) return move;
  return (
    wrong.find(({ reasons }) => reasons.some(({ kind }) => REASONS_OF[theme]?.includes(kind))) ?? wrong[0]
  );
}

/** A knock has no verb here, since none would agree with every seat's name. */
export function describeStep(situation: Situation, move: Move): string {
  const { table } = words();
  if (move.action?.kind !== ActionKind.KNOCK) return describeMove(situation, move);
  return table.laidBy(nameOf(situation, move.seat), table.knocking.toLowerCase());
}
