import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { afterMoves, type Deal, tilesOf } from "../game/hands";
import type { Tile } from "../game/tile";
import { ActionKind, type Round, type Showdown } from "../gen/kozel/v1/round_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { dealFrom, mixOf } from "./shuffle";
import type { DealFault, Witness } from "./witness";

export type Verdict =
  /** No round has been revealed yet. */
  | { kind: "waiting" }
  /** The deals follow from the commitment that we saw, and from our own randomness. */
  | { kind: "fair"; rounds: number }
  /** The deals follow from the commitment, but this device had no part in the shuffle. */
  | { kind: "consistent"; rounds: number }
  /** The match was played on from a position of another, and has no shuffle to check. */
  | { kind: "copied" }
  /** `round` is 0 for a fault of the whole shuffle. */
  | { kind: "alarm"; fault: DealFault; round: number };

export function checkDeals(view: TableView, witness: Witness | undefined): Verdict {
  if (witness?.alarm) return { kind: "alarm", ...witness.alarm };
  const fault = witness && shuffleFault(view, witness);
  if (fault) return { kind: "alarm", fault, round: 0 };
  if (!view.shuffle) return { kind: view.copied ? "copied" : "waiting" };

  const mix = mixOf(view.shuffle.entropy);
  const redeal = witness?.redeal ?? view.rules?.redeal ?? true;
  let link = bytesToHex(view.shuffle.commitment);
  let rounds = 0;
  for (const round of view.rounds) {
    const number = rounds + 1;
    const { showdown } = round;
    if (!showdown && number === view.rounds.length && !view.outcome) break;
    if (!showdown || bytesToHex(sha256(showdown.reveal)) !== link) {
      return { kind: "alarm", fault: "reveal", round: number };
    }
    const deal = dealFrom(showdown.reveal, mix, view.seats.length, redeal);
    if (!wasPlayedFrom(deal, round, showdown)) return { kind: "alarm", fault: "deal", round: number };
    const ours = witness ? everHeld(deal, round, witness.seat) : [];
    if (witness?.shown[number]?.some((tile) => !ours.includes(tile))) {
      return { kind: "alarm", fault: "hand", round: number };
    }
    link = bytesToHex(showdown.reveal);
    rounds = number;
  }
  if (rounds === 0) return { kind: "waiting" };
  const used = witness?.entropy?.[witness.seat];
  const tookPart = !!used && (used === witness.owed || used === witness.ours);
  return { kind: tookPart ? "fair" : "consistent", rounds };
}

function shuffleFault({ shuffle, rounds, seats }: TableView, witness: Witness): DealFault | undefined {
  if (!shuffle || bytesToHex(shuffle.commitment) !== witness.commitment) return "commitment";
  if (rounds.length === 0) return undefined;
  const entropy = shuffle.entropy.map(bytesToHex);
  if (entropy.length !== seats.length || entropy.join() !== witness.entropy?.join()) return "entropy";
  // The server sees the players' bytes first, so bytes of its own would let it choose the deal.
  if (seats.some(({ player }, seat) => !player && entropy[seat])) return "bot";
  if (witness.owed && entropy[witness.seat] !== witness.owed) return "left out";
  return undefined;
}

function wasPlayedFrom(deal: Deal, round: Round, showdown: Showdown): boolean {
  const left = afterMoves(deal, round.moves).hands;
  return (
    showdown.boneyard.join() === deal.boneyard.join() &&
    deal.hands.every((hand, seat) => {
      const laid = round.moves.filter((move) => move.seat === seat).flatMap((move) => tilesOf(move.action));
      return (
        sameTiles(hand, showdown.dealt[seat]?.tiles) &&
        sameTiles(left[seat], showdown.left[seat]?.tiles) &&
        sameTiles(everHeld(deal, round, seat), [...laid, ...(left[seat] ?? [])])
      );
    })
  );
}

function everHeld(deal: Deal, round: Round, seat: number): Tile[] {
  const draws = round.moves.filter((move) => move.action?.kind === ActionKind.DRAW);
  return afterMoves(deal, draws).hands[seat] ?? [];
}

function sameTiles(a: readonly Tile[] = [], b: readonly Tile[] = []): boolean {
  return [...a].sort().join() === [...b].sort().join();
}
