/** A kind of server state that can go out of date. */
export type Topic =
  /** The player's tables, place in the queue, invitations and calls. */
  | "inbox"
  /** Friends, pairs, invitations sent, and profiles. */
  | "people"
  /** Where the player is called, and their settings for calls. */
  | "calls"
  /** Whose remarks the player is shown, and whether they may write. */
  | "talk"
  /** The reports that wait for a moderator. */
  | "reports"
  /** Voided matches, and how far the work on them has come. */
  | "voidings"
  /** Ratings and histories, which a voiding changes. */
  | "ratings"
  /** The club or the tournament on show. */
  | "page";

const listeners = new Set<{ topics: readonly Topic[]; notify(): void }>();

/** Tells everything that depends on any of `topics` to fetch again, once each. */
export function invalidate(...topics: Topic[]): void {
  for (const listener of [...listeners]) {
    if (listener.topics.some((topic) => topics.includes(topic))) listener.notify();
  }
}

/** Calls `notify` whenever one of `topics` is invalidated. Returns the function that unsubscribes. */
export function onInvalidated(topics: readonly Topic[], notify: () => void): () => void {
  const listener = { topics, notify };
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
