import { type Cue, cueOf } from "../device/sounds";
import { ActionKind, Mover, RoundEnd } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { currentRound } from "../match/view";

/** Whether the reader has a tile to choose. A knock or a draw plays itself, and is no reason to call them. */
export function hasChoice(view: TableView): boolean {
  const free = !view.outcome && !view.status?.paused && !view.seats[view.yourSeat ?? 0]?.bot;
  return free && view.hand?.legal[0]?.kind === ActionKind.LAY;
}

/** Returns the sounds for a change of view, in order. Of several moves, only the last is heard. */
export function cuesBetween(before: TableView, after: TableView): Cue[] {
  const [was, now] = [currentRound(before), currentRound(after)];
  const sameRound = was?.number === now?.number;
  const [move] = now?.moves.slice(sameRound ? was?.moves.length : 0).slice(-1) ?? [];
  // Our own was heard when it was made.
  const isNewMove = move && !(move.seat === after.yourSeat && move.by === Mover.PLAYER);
  const end = !(sameRound && was?.showdown) && now?.showdown?.line?.end;
  const advanced = before.version?.step !== after.version?.step;
  const cues: (Cue | false | undefined)[] = [
    isNewMove && cueOf(move.action?.kind),
    (end === RoundEnd.FISH || end === RoundEnd.EGGS) && "fish",
    !before.outcome && !!after.outcome?.goats.length && "goats",
    hasChoice(after) && (advanced || !hasChoice(before)) && "turn",
  ];
  return cues.filter((cue) => !!cue);
}
