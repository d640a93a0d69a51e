import { End, type Move, type Placement } from "../gen/kozel/v1/round_pb";
import { halves, isDouble, lowerFirst, type Tile } from "./tile";

/** A tile on the table. `inner` is the half towards the middle of the line, `outer` the half away from it. */
export interface Laid {
  tile: Tile;
  inner: number;
  outer: number;
  faceDown: boolean;
}

/** The tiles on the table, as arms that grow from a middle: the lead, or Osel's cross once it is open. */
export interface Line {
  /** Its inner half faces end L, and its outer half end R. */
  middle: Laid;
  arms: Map<End, Laid[]>;
  /** True in Osel until the first double is laid. */
  awaitsCross: boolean;
}

export function lineOf(moves: readonly Move[], variant: string | undefined): Line | undefined {
  const [lead, ...rest] = moves.flatMap((move) => move.action?.placements ?? []);
  if (!lead) return undefined;
  const middle = laid(lead, halves(lead.tile)[0]);
  const crossed = variant === "osel" && isDouble(lead.tile);
  const ends = crossed ? [End.L, End.R, End.U, End.D] : [End.L, End.R];
  const line: Line = {
    middle,
    arms: new Map(ends.map((end) => [end, []])),
    awaitsCross: variant === "osel" && !crossed,
  };
  for (const placement of rest) extend(line, placement);
  return line;
}

/** The suit that `end` shows, or nothing if it is closed or was never opened. */
export function suitAt(line: Line, end: End): number | undefined {
  const arm = line.arms.get(end);
  const last = arm?.[arm.length - 1];
  if (!arm || last?.faceDown) return undefined;
  return last?.outer ?? (end === End.L ? line.middle.inner : line.middle.outer);
}

function laid({ tile, faceDown }: Placement, inner: number): Laid {
  const [a, b] = halves(tile);
  return { tile: lowerFirst(tile), inner, outer: a === inner ? b : a, faceDown };
}

function turned(tile: Laid): Laid {
  return { ...tile, inner: tile.outer, outer: tile.inner };
}

function extend(line: Line, placement: Placement): void {
  const tile = laid(placement, suitAt(line, placement.end) ?? halves(placement.tile)[0]);
  const isCross = line.awaitsCross && isDouble(tile.tile);
  if (isCross) line.awaitsCross = false;
  if (isCross && !tile.faceDown) centreOn(line, tile, placement.end);
  else line.arms.get(placement.end)?.push(tile);
}

/** A cross needs room on all four sides, so all that was laid before becomes one of its arms. */
function centreOn(line: Line, cross: Laid, end: End): void {
  const far = end === End.L ? End.R : End.L;
  const behind = [
    ...(line.arms.get(end) ?? []).map(turned).reverse(),
    end === End.L ? line.middle : turned(line.middle),
    ...(line.arms.get(far) ?? []),
  ];
  line.middle = cross;
  line.arms = new Map([End.L, End.R, End.U, End.D].map((arm) => [arm, arm === far ? behind : []]));
}
