import { Mover } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import type { Place } from "./place";

// What can be reported in a finished match. The server checks the same.

export type Obstacle = "yours" | "bot" | "automatic" | "deleted";

/** A match file and a match against bots have nobody to report. */
export function takesReports({ tableId, practice }: TableView): boolean {
  return !!tableId && !practice;
}

/** The seats of the other players who still have their accounts. */
export function reportableSeats({ seats, yourSeat }: TableView): number[] {
  return [...seats.keys()].filter((seat) => seat !== yourSeat && seats[seat]?.player?.name);
}

/** The moves that the page speaks of, from 1: the one just made, and in a review the one that it judges. */
export function movesOnShow(view: TableView, { section, round, move }: Place): number[] {
  const numbers = section === "replay" ? [move] : section === "review" ? [move, move + 1] : [move + 1];
  return numbers.filter((number) => view.rounds[round]?.moves[number - 1]);
}

/** Why a move cannot be reported, if it cannot. */
export function obstacleTo(view: TableView, { seat, by }: { seat: number; by: Mover }): Obstacle | undefined {
  if (by === Mover.BOT || by === Mover.FALLBACK) return "bot";
  if (by !== Mover.PLAYER) return "automatic";
  if (seat === view.yourSeat) return "yours";
  return reportableSeats(view).includes(seat) ? undefined : "deleted";
}
