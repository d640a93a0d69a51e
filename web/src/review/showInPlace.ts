import { address, historyEntries } from "../ui/navigation";

/** Changes the address without scrolling, and without a new entry: Back leaves the page, not the move. */
export function showInPlace(to: string): void {
  address.value = new URL(to, address.peek());
  try {
    historyEntries.write("replaceState", address.peek().href);
  } catch {
    // Safari refuses more than 100 in a short time, as when an arrow key is held. A later step catches up.
  }
}
