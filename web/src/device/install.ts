import { signal } from "@preact/signals";

/** The browser's offer to put the site on the home screen, for as long as it stands. */
export const installPrompt = signal<Event & { prompt(): Promise<unknown> }>();

export function captureInstallPrompt(): void {
  addEventListener("beforeinstallprompt", (event) => {
    // Otherwise the browser's own banner may cover the hand.
    event.preventDefault();
    installPrompt.value = event as typeof installPrompt.value;
  });
}

export function install(): void {
  void installPrompt.value?.prompt();
  installPrompt.value = undefined;
}
