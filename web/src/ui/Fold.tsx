import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import "./Fold.css";

interface Props {
  title: string;
  /** The contents are rendered, and so fetch their data, only while it is open. */
  lazy?: boolean;
  children: ComponentChildren;
}

/** A section that is collapsed until the reader opens it. */
export function Fold({ title, lazy, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      class="fold"
      onToggle={(event) => setOpen(event.currentTarget.open)}
      // The browser can point at a wrong number only if it is in sight.
      onInvalidCapture={(event) => event.currentTarget.setAttribute("open", "")}
    >
      <summary>{title}</summary>
      {(isOpen || !lazy) && children}
    </details>
  );
}
