import { create } from "@bufbuild/protobuf";
import { PlayerSchema } from "../gen/kozel/v1/player_pb";
import type { Puzzle, PuzzleMove, PuzzleSolution } from "../gen/kozel/v1/puzzle_pb";
import type { Action } from "../gen/kozel/v1/round_pb";
import { words } from "../messages/language";
import { me } from "../net/session";
import { type Situation, sameMove } from "../position/situation";

export function situationOf({ rules, moves, hand, standing }: Puzzle): Situation {
  // A puzzle names nobody, so each seat is lent a face and called by its number.
  const seats = Array.from({ length: rules?.players ?? 0 }, (_, seat) => ({
    player:
      (seat === 0 && me.value) ||
      create(PlayerSchema, { id: `${seat}`, name: words().table.seatName(seat + 1) }),
  }));
  return { rules, seats, yourSeat: 0, turn: 0, moves, hand, standing };
}

/** The solution's move that an action comes to. */
export function moveIn({ moves }: PuzzleSolution, action: Action, at: Situation): PuzzleMove | undefined {
  return moves.find(({ candidate }) =>
    [candidate?.action, ...(candidate?.same ?? [])].some((other) => sameMove(other, action, at)),
  );
}
