/**
 * Waits until a registration has an active worker, and fails if it cannot be installed. There are two
 * registrations, and `serviceWorker.ready` gives whichever covers the address at which the page was loaded.
 */
export function activeWorker(registration: ServiceWorkerRegistration): Promise<void> {
  const installing = registration.installing ?? registration.waiting;
  return new Promise((resolve, reject) => {
    const check = () => {
      if (registration.active) resolve();
      else if (!installing || installing.state === "redundant")
        reject(new Error("The worker was not installed"));
    };
    installing?.addEventListener("statechange", check);
    check();
  });
}
