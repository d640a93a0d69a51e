import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { words } from "../messages/language";

/** Overrides any page's title, to alert a player who is in another tab. */
export const alertTitle = signal<string>();

export function useTitle(own?: string): void {
  const { name } = words().site;
  const title = alertTitle.value ?? own;
  useEffect(() => {
    document.title = title && title !== name ? `${title} · ${name}` : name;
  }, [title, name]);
}
