/**
 * Waits until a registration has an active worker, and fails if it cannot be installed. There are two
 * registrations, and `serviceWorker.ready` gives whichever covers the address at which the page was loaded.
 */
export function activeWorker(registration: ServiceWorkerRegistration): Promise<void> {
  const coming = registration.installing ?? registration.waiting;
  return new Promise((resolve, reject) => {
    const look = () => {
      if (registration.active) resolve();
      else if (!coming || coming.state === "redundant") reject(new Error("The worker was not installed"));
    };
    coming?.addEventListener("statechange", look);
    look();
  });
}
