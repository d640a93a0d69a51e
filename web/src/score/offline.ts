import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { reloadIfReleased } from "../device/reload";
import { activeWorker } from "../device/serviceWorker";

/**
 * Whether `/score` would load with no connection. Plain http has no service workers, so there it never does.
 */
export const opensOffline = signal(false);

/** Has the service worker keep this page, and warns of a reload that would lose it. */
export function useOfflineCopy(): void {
  useEffect(() => {
    const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
    const keep = () =>
      void workers
        ?.register("/score-sw.js", { scope: "/score" })
        .then(async (registration) => {
          await activeWorker(registration);
          opensOffline.value = true;
          await registration.update();
        })
        .catch(() => undefined);
    const warn = (event: Event) => navigator.onLine || opensOffline.value || event.preventDefault();
    keep();
    addEventListener("online", keep);
    addEventListener("beforeunload", warn);
    // This page may be the kept copy of a release that has since been replaced.
    workers?.addEventListener("controllerchange", reloadIfReleased);
    return () => {
      removeEventListener("online", keep);
      removeEventListener("beforeunload", warn);
      workers?.removeEventListener("controllerchange", reloadIfReleased);
    };
  }, []);
}
