// Values kept in localStorage. If that is full or forbidden, they are kept in memory until the page closes.

const PREFIX = "kozel:";
const TABLE_TTL_MS = 30 * 24 * 3600 * 1000;
const unsaved = new Map<string, unknown>();

/** Returns the value stored under `key`, or undefined. */
export function readStored<T>(key: string): T | undefined {
  if (unsaved.has(key)) return unsaved.get(key) as T;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "{}").value;
  } catch {
    return undefined;
  }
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

/** The kinds are stored. `part` is the entropy that the server accepted from this device. */
export function tableKey(
  kind: "ticket" | "witness" | "part" | "hand" | "read" | "seen",
  tableId: string,
): string {
  return `table:${kind}:${tableId}`;
}

export function forgetTickets(): void {
  for (const key of keysFrom(tableKey("ticket", ""))) writeStored(key, undefined);
}

export function forgetOldTables(): void {
  for (const key of keysFrom("table:")) {
    if (!(Date.now() - writtenAt(key) < TABLE_TTL_MS)) writeStored(key, undefined);
  }
}

function writtenAt(key: string): number {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "{}").at;
  } catch {
    return 0;
  }
}

function keysFrom(start: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
