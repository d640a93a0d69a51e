import type { ComponentChildren } from "preact";
import { words } from "../messages/language";
import "./DeadEnd.css";

interface Props {
  detail?: string;
  /** The default leads to the home page. */
  link?: [href: string, label: string];
  children: ComponentChildren;
}

/** Says that there is nothing to show, and offers one link. */
export function DeadEnd({ detail, link: [href, label] = ["/", words().site.toHome], children }: Props) {
  return (
    <div class="dead-end">
      <h1>{children}</h1>
      {detail && <p>{detail}</p>}
      <a class="button primary" href={href}>
        {label}
      </a>
    </div>
  );
}
