import { signal } from "@preact/signals";

/** The browser's offer to put the site on the home screen, for as long as it stands. */
export const installing = signal<Event & { prompt(): Promise<unknown> }>();

export function awaitInstalling(): void {
  addEventListener("beforeinstallprompt", (offer) => {
    // Or the browser's own banner may cover the hand.
    offer.preventDefault();
    installing.value = offer as typeof installing.value;
  });
}

export function install(): void {
  void installing.value?.prompt();
  installing.value = undefined;
}
