import type { ComponentChildren } from "preact";
import { Inbox } from "../inbox/Inbox";
import { words } from "../messages/language";
import { me, standing } from "../net/session";
import { ReadyCheck } from "../queue/ReadyCheck";
import { LanguageNotLoaded, Preferences } from "./Preferences";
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
          {link("/people", site.people)}
          {link("/leaders", site.leaders)}
          {me.value === null ? link("/sign-in", site.signIn) : link("/account", site.account)}
        </nav>
      </header>
      <main class={wide ? "wide" : undefined}>
        <LanguageNotLoaded />
        <Inbox />
        {children}
      </main>
      <footer>
        {link("/rules", site.rules)}
        {link("/history", site.history)}
        {link("/check", site.check)}
        {standing.value.moderator && link("/moderation", site.moderation)}
      </footer>
      <ReadyCheck />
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
