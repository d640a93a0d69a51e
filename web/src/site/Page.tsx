import type { ComponentChildren } from "preact";
import { words } from "../messages/language";
import { Preferences } from "./Preferences";
import { path } from "./route";
import { useTitle } from "./title";

interface Props {
  title?: string;
  wide?: boolean;
  children: ComponentChildren;
}

/** The frame of every page but the table. */
export function Page({ title, wide, children }: Props) {
  const { site } = words();
  useTitle(title);
  const link = (href: string, label: string) => (
    <a href={href} aria-current={href === `/${path.value.split("/")[1]}` ? "page" : undefined}>
      {label}
    </a>
  );
  return (
    <div class="page">
      <header class="masthead">
        <a class="brand" href="/">
          <img src="/icon.svg" alt="" width="36" height="36" />
          {site.name}
        </a>
        <Preferences />
        <nav>
          {link("/", site.play)}
          {link("/history", site.history)}
          {link("/rules", site.rules)}
        </nav>
      </header>
      <main class={wide ? "wide" : undefined}>{children}</main>
      <footer>
        <a class="footnote" href="/check">
          {site.check}
        </a>
      </footer>
    </div>
  );
}

export function DeadEnd({ children }: { children: ComponentChildren }) {
  return (
    <div class="dead-end">
      <p>{children}</p>
      <a class="button" href="/">
        {words().site.toHome}
      </a>
    </div>
  );
}
