import { useEffect } from "preact/hooks";
import { words } from "../messages/language";

export function useTitle(title?: string): void {
  const { name } = words().site;
  useEffect(() => {
    document.title = title && title !== name ? `${title} · ${name}` : name;
  }, [title, name]);
}
