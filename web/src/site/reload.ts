/**
 * The cure for a script that did not load: a browser remembers the failure for as long as the page lives, and
 * after a new release the script is gone anyway. Offline, a reload would put the browser's own error in the
 * page's place, so it waits for the site to answer.
 */
export async function reloadIfReachable(): Promise<void> {
  const answer = await fetch("/", { cache: "no-store" }).catch(() => undefined);
  if (answer?.ok) location.reload();
}
