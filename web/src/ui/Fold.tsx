import type { ComponentChildren } from "preact";
import "./Fold.css";

/** A collapsed section, for the fields that most people leave alone. */
export function Fold({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <details
      class="fold"
      // The browser can point at a wrong number only if it is in sight.
      onInvalidCapture={(event) => event.currentTarget.setAttribute("open", "")}
    >
      <summary>{title}</summary>
      {children}
    </details>
  );
}
