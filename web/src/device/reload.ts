// A browser remembers a script's failure for as long as the page lives, so the only cure is a reload.
// Offline, that would put the browser's own error in the page's place, so it waits for the site to answer.

async function firstPage(): Promise<string | undefined> {
  const answer = await fetch("/", { cache: "no-store" }).catch(() => undefined);
  return answer?.ok ? answer.text().catch(() => undefined) : undefined;
}

export async function reloadIfReachable(): Promise<void> {
  if (await firstPage()) location.reload();
}

/** Reloads if the server has a newer release, which lacks this one's scripts. A match survives that. */
export async function reloadIfReleased(): Promise<void> {
  const ours = document.querySelector("script[type=module]")?.getAttribute("src");
  const page = await firstPage();
  if (!ours || !page?.includes("/assets/") || page.includes(ours)) return;
  location.reload();
  await new Promise(() => undefined);
}
