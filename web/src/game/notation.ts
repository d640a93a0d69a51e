import { create } from "@bufbuild/protobuf";
import { ActionKind, End, type Move, MoveSchema } from "../gen/kozel/v1/round_pb";

const ENDS: Record<string, End> = { L: End.L, R: End.R, U: End.U, D: End.D };

/** Reads a move of our own examples, written as in a match file: "2 knock", "0 L:3-3 U:5-5!". */
export function readMove(text: string): Move {
  const [seat, ...words] = text.split(" ");
  const kind = { knock: ActionKind.KNOCK, draw: ActionKind.DRAW }[words.join()] ?? ActionKind.LAY;
  const placements = (kind === ActionKind.LAY ? words : []).map((word) => ({
    tile: word.replace(/^.:|!$/g, ""),
    end: ENDS[word.charAt(0)] ?? End.UNSPECIFIED,
    faceDown: word.endsWith("!"),
  }));
  return create(MoveSchema, { seat: Number(seat), action: { kind, placements } });
}
