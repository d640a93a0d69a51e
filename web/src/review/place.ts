import type { TableView } from "../gen/kozel/v1/table_pb";
import type { Position } from "../match/position";

// What a match's page shows is all in its address: /matches/<id>/<section>/<round>/<moves>?seat=2&hands=open.

/** `mistake` explains one mistake, and `try` first asks for the better move. The replay has no segment. */
const SECTIONS = ["review", "mistake", "try"] as const;

export interface Place extends Position {
  section: "replay" | (typeof SECTIONS)[number];
  /** Whose view it is. A visitor has none until they choose. */
  seat?: number;
  /** The other hands are shown. */
  open: boolean;
}

export const START: Place = { section: "replay", round: 0, move: 0, open: false };

/** Reads an address. A position that the match does not have becomes the nearest that it has. */
export function placeOf({ pathname, searchParams }: URL, view: TableView): Place {
  const parts = pathname.split("/").slice(3);
  const section = SECTIONS.find((known) => known === parts[0]) ?? "replay";
  const [roundNumber, moves] = parts.slice(section === "replay" ? 0 : 1).map(numberIn);
  const round = Math.max(0, Math.min((roundNumber ?? 1) - 1, view.rounds.length - 1));
  const move = Math.min(moves ?? 0, view.rounds[round]?.moves.length ?? 0);
  const named = numberIn(searchParams.get("seat") ?? "");
  const seat = named !== undefined && named < view.seats.length ? named : view.yourSeat;
  const open =
    !!searchParams.get("hands")?.startsWith("open") || (seat === undefined && section === "replay");
  return { section, round, move, seat, open };
}

/** A messenger may take the full stop after a link for part of it. */
function numberIn(text: string): number | undefined {
  const digits = text.match(/^\d+/)?.[0];
  return digits === undefined ? undefined : Number(digits);
}

export function linkTo({ tableId }: TableView, { section, round, move, seat, open }: Place): string {
  const path = [
    `/matches/${tableId}`,
    ...(section === "replay" ? [] : [section]),
    ...(round || move ? [round + 1, move] : []),
  ];
  const query = [...(seat === undefined ? [] : [`seat=${seat}`]), ...(open ? ["hands=open"] : [])];
  return path.join("/") + (query.length > 0 ? `?${query.join("&")}` : "");
}
