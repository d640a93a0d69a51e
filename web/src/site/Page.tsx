import type { ComponentChildren } from "preact";
import { Inbox } from "../inbox/Inbox";
import { words } from "../messages/language";
import { me, standing } from "../net/session";
import { ReadyCheck } from "../queue/ReadyCheck";
import { Icon, type IconName } from "./Icon";
import { LanguageNotLoaded, Languages, ThemeSwitch } from "./Preferences";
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
  const link = (href: string, label: string, icon?: IconName) => (
    <a href={href} aria-current={href === `/${path.value.split("/")[1]}` ? "page" : undefined}>
      {icon && <Icon name={icon} />}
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
        <Languages />
        <a class="account" href={me.value === null ? "/sign-in" : "/account"}>
          <Icon name="person" />
          <span>{me.value === null ? site.signIn : site.account}</span>
        </a>
        <nav>
          {link("/", site.play, "tile")}
          {link("/people", site.people, "people")}
          {link("/clubs", site.clubs, "house")}
          {link("/tournaments", site.tournaments, "cup")}
          {link("/leaders", site.leaders, "podium")}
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
        <ThemeSwitch />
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
