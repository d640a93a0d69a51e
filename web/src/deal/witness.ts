import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import type { Tile } from "../game/tile";
import { type Hand, Phase, type TableView } from "../gen/kozel/v1/table_pb";

export type DealFault = "commitment" | "entropy" | "bot" | "left out" | "reveal" | "deal" | "hand";

/** What this device saw of one table, for the deal check. No value is ever replaced. Bytes are hex. */
export interface Witness {
  commitment: string;
  seat: number;
  redeal: boolean;
  /** This device's entropy for the shuffle. Absent if it came to the table too late. */
  ours?: string;
  /**
   * The entropy that the server accepted from one of our tabs, or ignored without refusing. The shuffle must
   * use it.
   */
  owed?: string;
  /** Every seat's entropy, as first shown. */
  entropy?: string[];
  /** By round number: every tile that was shown in our hand. */
  shown: Record<number, Tile[]>;
  /** The first fault found, kept so that a later, tidier view cannot take the warning away. */
  alarm?: { fault: DealFault; round: number };
}

/** Adds what `view` shows to `known`. `hand` is the one that came in the same frame, if any. */
export function observe(known: Witness | undefined, view: TableView, hand?: Hand): Witness | undefined {
  const witness = known ?? newWitness(view);
  if (!witness) return undefined;
  const entropy = view.shuffle?.entropy ?? [];
  const round = view.rounds.length;
  // Two people may take turns at one browser.
  const held = view.yourSeat === witness.seat ? (hand?.tiles ?? []) : [];
  const tiles = [...new Set([...(witness.shown[round] ?? []), ...held])];
  return {
    ...witness,
    entropy: witness.entropy ?? (entropy.length > 0 ? entropy.map(bytesToHex) : undefined),
    shown: round > 0 ? { ...witness.shown, [round]: tiles } : witness.shown,
  };
}

function newWitness({ shuffle, yourSeat, status, seats, rules, outcome }: TableView): Witness | undefined {
  if (!shuffle || yourSeat === undefined || outcome) return undefined;
  // A seat that is ready already has had its randomness from another device.
  const inTime = status?.phase === Phase.SHUFFLING && !seats[yourSeat]?.ready;
  return {
    commitment: bytesToHex(shuffle.commitment),
    seat: yourSeat,
    redeal: rules?.redeal ?? true,
    ours: inTime ? bytesToHex(randomBytes(32)) : undefined,
    shown: {},
  };
}
