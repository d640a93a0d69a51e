import { type Line, suitAt } from "../game/line";
import { seatsOf } from "../game/sides";
import { lowerFirst } from "../game/tile";
import { type Action, ActionKind, type Move, Mover, type Round } from "../gen/kozel/v1/round_pb";
import { Ending, type Outcome, Stopper } from "../gen/kozel/v1/table_pb";
import { words } from "../messages/language";
import { nameOf, namesOf, type Seating } from "./names";
import { roundSentence } from "./roundSentence";

// What happened at the table, in words.

export function describeMove(seating: Seating, { seat, action, by }: Move): string {
  const { table } = words();
  const name = nameOf(seating, seat);
  const tiles = action?.placements.map(({ tile, faceDown }) =>
    faceDown ? table.faceDown(tile) : lowerFirst(tile),
  );
  const what =
    action?.kind === ActionKind.LAY
      ? table.laidBy(name, tiles?.join(", ") ?? "")
      : (action?.kind === ActionKind.DRAW ? table.drawnBy : table.knockedBy)(name);
  return withMoverNote(what, seating, seat, by);
}

/** Adds who made the move, if it was not the seat's own player. */
export function withMoverNote(text: string, seating: Seating, seat: number, by: Mover): string {
  const { table } = words();
  if (by === Mover.TIMEOUT) return `${text} (${table.byTimeout})`;
  if (by === Mover.COPIED) return `${text} (${table.byCopy})`;
  const standIn = (by === Mover.BOT || by === Mover.FALLBACK) && seating.seats[seat]?.player;
  return standIn ? `${text} (${table.byBot})` : text;
}

/** Tiles to be laid on `line`, with the end if the tile alone does not tell it. */
export function describeAction({ placements }: Action, line: Line | undefined): string {
  const { table } = words();
  const fitting = new Set([...(line?.arms.keys() ?? [])].map((open) => line && suitAt(line, open)));
  const descriptions = placements.map(({ tile, end, faceDown }) => {
    if (faceDown) return table.faceDown(tile);
    const bothFit = tile[0] !== tile[2] && fitting.has(Number(tile[0])) && fitting.has(Number(tile[2]));
    return line && bothFit
      ? `${lowerFirst(tile)} ${table.layOn(suitAt(line, end) ?? 0).toLowerCase()}`
      : lowerFirst(tile);
  });
  return descriptions.join(", ");
}

/** Says who won a round and what was written. It is empty for a round that was not played out. */
export function describeRoundEnd(seating: Seating, { showdown }: Round): string {
  return showdown?.line ? roundSentence(seating, showdown.line).join(" ") : "";
}

export function describeOutcome(seating: Seating, { ending, goats, stoppedBy, awardedTo }: Outcome): string {
  const { table } = words();
  if (awardedTo !== undefined) return table.awarded(namesOf(seating, seatsOf(seating.rules, awardedTo)));
  if (ending === Ending.ABANDONED) return stoppedBy ? table.stopped : table.abandoned;
  const seats = seatsOf(seating.rules, ...goats);
  return table.goats(namesOf(seating, seats), seats.length);
}

/** Why a match ended before it was played out. */
export function describeCause({ ending, stoppedBy }: Outcome): string | undefined {
  const { table } = words();
  if (stoppedBy === Stopper.TOURNAMENT) return table.stoppedByTournament;
  if (stoppedBy === Stopper.OPERATOR) return table.stoppedByOperator;
  if (ending === Ending.RESIGNED) return table.resigned;
  return ending === Ending.ON_TIME ? table.onTime : undefined;
}
