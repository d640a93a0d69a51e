import type { ComponentChildren } from "preact";
import { words } from "../messages/language";
import "./DeadEnd.css";

/** Says that there is nothing to show, with a link to the home page. */
export function DeadEnd({ children }: { children: ComponentChildren }) {
  return (
    <div class="dead-end">
      <img src="/icon.svg" alt="" width="64" height="64" />
      <h1>{children}</h1>
      <a class="button" href="/">
        {words().site.toHome}
      </a>
    </div>
  );
}
