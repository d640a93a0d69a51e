import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

/** A list item that is one link. */
export function LinkRow({
  children,
  ...link
}: {
  href: string;
  class?: string;
  children: ComponentChildren;
}) {
  return (
    <li>
      <a {...link}>
        <span>{children}</span>
        <Icon name="forward" />
      </a>
    </li>
  );
}
