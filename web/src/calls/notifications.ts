import { registration } from "./subscription";

/** Closes the notifications that are stale, or that lead to the page on show; or else all. */
export async function closeNotifications(all = false): Promise<void> {
  for (const shown of (await (await registration())?.getNotifications?.()) ?? []) {
    const { path = "", staleAt = 0 } = shown.data ?? {};
    const isHere = !document.hidden && new URL(path, location.origin).pathname === location.pathname;
    if (all || isHere || staleAt < Date.now()) shown.close();
  }
}
