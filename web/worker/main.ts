// The service worker for calls. It has no `fetch` handler, so no page, script or API answer ever comes through it.

import { openPath, showCall } from "./notifications";
import { resubscribe } from "./resubscribe";

declare const self: ServiceWorkerGlobalScope;

// Pages depend on nothing in it, so a new release's takes over at once.
self.addEventListener("install", () => void self.skipWaiting());
// Only a page that it controls can be sent to a call's path.
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("push", (event) => {
  if (event.data) event.waitUntil(showCall(self, event.data.json()));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPath(self, event.notification.data.path));
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe(self)));
