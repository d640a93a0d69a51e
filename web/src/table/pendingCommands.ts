import { toBinary } from "@bufbuild/protobuf";
import { ErrorCode, type Error as Fault } from "../gen/kozel/v1/errors_pb";
import { ActionKind, RoundSchema } from "../gen/kozel/v1/round_pb";
import type { Command, TableView } from "../gen/kozel/v1/table_pb";
import { currentRound } from "../match/view";

/** A command that was sent, and the view in which it was made. */
export interface PendingCommand {
  command: Command;
  madeIn: TableView;
}

/** Whether nothing but the epoch can tell two views' positions apart. */
export function samePosition(a: TableView, b: TableView): boolean {
  const [first, second] = [a, b]
    .map(currentRound)
    .map((round) => round && toBinary(RoundSchema, round).join());
  return a.version?.step === b.version?.step && first !== undefined && first === second;
}

/**
 * The command as it is to be sent again in `view`. A move takes the new version only in the very position
 * in which it was chosen; otherwise it keeps the old one, and gets its first answer or is refused as stale.
 */
export function forResending({ command, madeIn }: PendingCommand, view: TableView): Command {
  return samePosition(madeIn, view) ? { ...command, version: view.version } : command;
}

/** Whether a refused command is not worth showing to the player. */
export function isHarmless({ code }: Fault, { kind }: Command): boolean {
  // A knock or a draw that comes too late has played itself.
  if (kind.case === "play") return code === ErrorCode.STALE && kind.value.kind !== ActionKind.LAY;
  // The deal check reports refused entropy by itself.
  return kind.case === "entropy" || kind.case === "ready" || kind.case === "askHint";
}
