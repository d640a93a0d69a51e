// The service worker that lets `/score` open with no connection. Its scope is `/score`, so no other page is ever
// loaded through it, and it answers no API call.

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in: the release's main script, and all the files that the page needs. */
declare const MAIN_SCRIPT: string;
declare const FILES: string[];
declare const VERSION: string;

const PAGE = "/score";
const PREFIX = "score-";
const CACHE = PREFIX + VERSION;
/** A hall's Wi-Fi may take a request and never answer it. */
const PATIENCE_MS = 10_000;

self.addEventListener("install", (event) => event.waitUntil(keepRelease().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(dropOthers().then(() => self.clients.claim())));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== self.location.origin) return;
  if (request.mode === "navigate") {
    if (pathname === PAGE) event.respondWith(freshOrKept(request, PAGE));
  } else if (FILES.includes(pathname)) {
    // An asset's name changes with its content, so a kept one is never stale.
    const isAsset = pathname.startsWith("/assets/");
    event.respondWith(
      isAsset ? kept(pathname).then((copy) => copy ?? fetch(request)) : freshOrKept(request, pathname),
    );
  }
});

/** Keeps the page and its files, or fails. Until it succeeds, the earlier release's worker and copy stay. */
async function keepRelease(): Promise<void> {
  const page = await fetch(PAGE, { cache: "no-store" });
  // While a release rolls out, the page may come from a replica of another.
  if (!page.ok || !(await page.clone().text()).includes(MAIN_SCRIPT)) throw new Error("Not this release");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put(PAGE, page);
}

async function dropOthers(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

/** Asks the site, and uses the kept copy only if the site does not answer. */
async function freshOrKept(request: Request, path: string): Promise<Response> {
  const fresh = fetch(request);
  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), silence]);
  return answer && answer.status < 500 ? answer : ((await kept(path)) ?? fresh);
}

function kept(path: string): Promise<Response | undefined> {
  return caches.match(path, { cacheName: CACHE, ignoreVary: true });
}

export {};
