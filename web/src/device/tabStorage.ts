// Values that outlive a reload, and that only this tab can read. Where storage is forbidden, a reload loses
// them.

export function readInTab<T>(key: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores a value under `key`. Undefined deletes it. */
export function writeInTab(key: string, value: unknown): void {
  try {
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The caller still has the value in memory.
  }
}
