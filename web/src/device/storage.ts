// Values kept in localStorage. If that is full or forbidden, they are kept in memory until the page closes.

const PREFIX = "kozel:";
const TABLE_TTL_MS = 30 * 24 * 3600 * 1000;
const unsaved = new Map<string, unknown>();

/** Returns the value stored under `key`, or undefined. */
export function readStored<T>(key: string): T | undefined {
  return (unsaved.has(key) ? unsaved.get(key) : entryAt(key).value) as T | undefined;
}

/** Stores a value under `key`. Undefined deletes it. */
export function writeStored(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify({ value, at: Date.now() }));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Stored keys fix the kinds' names. `part` is the entropy that the server accepted from this device. */
export function tableKey(
  kind: "ticket" | "witness" | "part" | "hand" | "read" | "seen",
  tableId: string,
): string {
  return `table:${kind}:${tableId}`;
}

export function forgetTickets(): void {
  for (const key of keysStartingWith(tableKey("ticket", ""))) writeStored(key, undefined);
}

export function forgetOldTables(): void {
  for (const key of keysStartingWith("table:")) {
    if (Date.now() - (entryAt(key).at ?? 0) >= TABLE_TTL_MS) writeStored(key, undefined);
  }
}

function entryAt(key: string): { value?: unknown; at?: number } {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

function keysStartingWith(start: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
