import { readStored, tableKey, writeStored } from "../device/storage";
import type { Hand, TableView } from "../gen/kozel/v1/table_pb";
import { checkDeals, type Verdict } from "./check";
import { observe, type Witness } from "./witness";

/** Adds a view to the stored witness. It reads storage afresh, because another tab may share the seat. */
export function recordView(tableId: string, view: TableView, hand: Hand | undefined): Witness | undefined {
  const key = tableKey("witness", tableId);
  const known = readStored<Witness>(key);
  const witness = observe(known, view, hand);
  if (JSON.stringify(witness) !== JSON.stringify(known)) writeStored(key, witness);
  return witness;
}

/**
 * Stores the entropy that the server took, apart from the witness, which two tabs may overwrite for each
 * other. The server takes only one, so only one tab writes this.
 */
export function recordAcceptedEntropy(tableId: string, part: string): void {
  writeStored(tableKey("part", tableId), part);
}

export function acceptedEntropy(tableId: string): string | undefined {
  return readStored<string>(tableKey("part", tableId));
}

/** Checks `view` against what this device remembers of the table, and remembers an alarm. */
export function verifyDeals(tableId: string, view: TableView): Verdict {
  const key = tableKey("witness", tableId);
  const witness = observe(readStored<Witness>(key), view);
  const verdict = checkDeals(view, witness && { ...witness, owed: acceptedEntropy(tableId) });
  if (witness && verdict.kind === "alarm") {
    writeStored(key, { ...witness, alarm: { fault: verdict.fault, round: verdict.round } });
  }
  return verdict;
}
