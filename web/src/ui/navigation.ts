import { signal } from "@preact/signals";
import { withoutPunctuation } from "./address";

const opened = withoutPunctuation(location.pathname);
if (opened !== location.pathname) history.replaceState(null, "", opened + location.search + location.hash);

export const path = signal(location.pathname);

/** The paths that this page has shown, oldest first. */
export const visited: string[] = [];
path.subscribe((shown) => visited.push(shown));

export function goTo(to: string, how: "pushState" | "replaceState" = "pushState"): void {
  if (to !== location.pathname) history[how](null, "", to);
  path.value = location.pathname;
  scrollTo(0, 0);
}

/** Makes plain links to our own pages work without loading anything again. */
export function interceptLinks(): void {
  addEventListener("popstate", () => {
    path.value = location.pathname;
  });
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const elsewhere = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!link || elsewhere || link.origin !== location.origin || link.matches("[download], [target]")) return;
    event.preventDefault();
    goTo(withoutPunctuation(link.pathname));
  });
}
