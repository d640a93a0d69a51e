import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import "../ui/Fold.css";

/** A collapsed section whose contents fetch nothing until it is first opened. */
export function LazyFold({ title, children }: { title: string; children: ComponentChildren }) {
  const [opened, setOpened] = useState(false);
  return (
    <details class="fold" onToggle={() => setOpened(true)}>
      <summary>{title}</summary>
      {opened && <div class="stack">{children}</div>}
    </details>
  );
}
