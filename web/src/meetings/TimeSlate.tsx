import type { ComponentChildren } from "preact";
import "./TimeSlate.css";

/** The heading of a meeting's page: what it is, and in large letters its time. */
export function TimeSlate({ what, children }: { what: string; children: ComponentChildren }) {
  return (
    <header class="slate time-slate">
      <p>{what}</p>
      <h1>{children}</h1>
    </header>
  );
}
