import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Inbox } from "../inbox/Inbox";
import { ReadyCheck } from "../queue/ReadyCheck";
import { path, scrollToFragment, visited } from "../ui/navigation";
import { useTitle } from "../ui/title";
import { LanguageNotLoaded } from "./Languages";
import { Masthead } from "./Masthead";
import "./Page.css";

interface Props {
  title?: string;
  wide?: boolean;
  /** Leaves out the masthead and the tabs, for a page that needs their room and has its own way out. */
  bare?: boolean;
  children: ComponentChildren;
}

/** The masthead, tabs and inbox around every page but a match in play. */
export function Page({ title, wide, bare, children }: Props) {
  const main = useRef<HTMLElement>(null);
  useTitle(title);
  // The link that led here is gone, and the focus with it.
  useEffect(() => {
    const navigated = visited.some(({ pathname }) => pathname !== path.value);
    if (navigated && document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [path.value]);
  useEffect(scrollToFragment, [path.value]);
  return (
    <div class={bare ? "page bare" : "page"}>
      {!bare && <Masthead />}
      <main ref={main} tabIndex={-1} class={wide ? "wide" : undefined}>
        <LanguageNotLoaded />
        <Inbox brief={bare} />
        {children}
      </main>
      <ReadyCheck />
    </div>
  );
}
