import { computed, signal } from "@preact/signals";
import { localAddress } from "./address";

history.replaceState(null, "", localAddress(location));

/** The address on show, with its query and fragment. */
export const address = signal(new URL(location.href));
export const path = computed(() => address.value.pathname);
/** The addresses that this tab has shown since it loaded, oldest first. */
export const visited: URL[] = [];
address.subscribe((shown) => visited.push(shown));

function readAddress(): void {
  if (address.peek().href !== location.href) address.value = new URL(location.href);
}

/** Shows another of our pages. `to` is a path, with any query and fragment. */
export function goTo(to: string, how: "pushState" | "replaceState" = "pushState"): void {
  if (new URL(to, location.href).href !== location.href) history[how](null, "", to);
  readAddress();
  scrollTo(0, 0);
  scrollToFragment();
}

/** Scrolls to the element that the address's fragment names, if it is on the page. */
export function scrollToFragment(): void {
  if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/** Handles clicks on links to our own pages, and the Back button, without a page load. */
export function interceptLinks(): void {
  addEventListener("popstate", readAddress);
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const elsewhere = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!link || elsewhere || link.origin !== location.origin || link.matches("[download], [target]")) return;
    event.preventDefault();
    goTo(localAddress(link));
  });
}
