import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Inbox } from "../inbox/Inbox";
import { words } from "../messages/language";
import { accountStatus, me } from "../net/session";
import { ReadyCheck } from "../queue/ReadyCheck";
import { Icon, type IconName } from "../ui/Icon";
import { path, scrollToFragment, visited } from "../ui/navigation";
import { useTitle } from "../ui/title";
import { LanguageNotLoaded, Languages } from "./Languages";
import { PreferencesDialog } from "./PreferencesDialog";
import "./Page.css";

interface Props {
  title?: string;
  wide?: boolean;
  children: ComponentChildren;
}

/** The header, inbox and footer around every page but a match in play. */
export function Page({ title, wide, children }: Props) {
  const { site, preferences } = words();
  const [preferencesOpen, setPreferencesOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  useTitle(title);
  // The link that led here is gone, and the focus with it.
  useEffect(() => {
    const navigated = visited.some(({ pathname }) => pathname !== path.value);
    if (navigated && document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [path.value]);
  useEffect(scrollToFragment, [path.value]);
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
        <nav aria-label={site.name}>
          {link("/", site.play, "tile")}
          {link("/people", site.people, "people")}
          {link("/clubs", site.clubs, "house")}
          {link("/tournaments", site.tournaments, "cup")}
          {link("/leaders", site.leaders, "podium")}
        </nav>
      </header>
      <main ref={main} tabIndex={-1} class={wide ? "wide" : undefined}>
        <LanguageNotLoaded />
        <Inbox />
        {children}
      </main>
      <footer>
        {link("/rules", site.rules)}
        {link("/history", site.history)}
        {link("/check", site.check)}
        {accountStatus.value.moderator && link("/moderation", site.moderation)}
        <button type="button" onClick={() => setPreferencesOpen(true)}>
          {preferences.title}
        </button>
      </footer>
      {preferencesOpen && <PreferencesDialog onClose={() => setPreferencesOpen(false)} />}
      <ReadyCheck />
    </div>
  );
}
