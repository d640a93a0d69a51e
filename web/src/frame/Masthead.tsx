import { signal } from "@preact/signals";
import { Face } from "../faces/Face";
import { words } from "../messages/language";
import { accountStatus, me } from "../net/session";
import { Dialog } from "../ui/Dialog";
import { Fold } from "../ui/Fold";
import { Icon, type IconName } from "../ui/Icon";
import { LinkRow } from "../ui/LinkRow";
import { address, path } from "../ui/navigation";
import { LanguageNotLoaded, Languages } from "./Languages";
import { Preferences } from "./PreferencesDialog";
import "./Masthead.css";

// A page that arrives brings its own masthead, and the menu that was opened while it loaded must stay open.
const menuOpen = signal(false);
function setMenuOpen(open: boolean): void {
  menuOpen.value = open;
}
address.subscribe(() => setMenuOpen(false));

/** The tab that a page lies under, where its path does not say. */
const TAB_OF: Record<string, string> = {
  puzzles: "learn",
  progress: "learn",
  rules: "learn",
  evenings: "clubs",
  roster: "clubs",
  seasons: "clubs",
  "table-codes": "tournaments",
};

/** The top of a page, and the site's tabs, which on a phone lie at the bottom. */
export function Masthead() {
  const { site } = words();
  const section = path.value.split("/")[1] ?? "";
  const current = `/${TAB_OF[section] ?? section}`;
  const tab = (href: string, label: string, icon: IconName, kind?: string) => (
    <a href={href} class={kind} aria-current={href === current ? "page" : undefined}>
      <Icon name={icon} />
      {label}
    </a>
  );
  return (
    <header class={me.value ? "masthead" : "masthead visitor"}>
      <a class="brand" href="/" aria-label={site.name}>
        <img src="/icon.svg" alt="" width="34" height="34" />
        <span>{site.name}</span>
      </a>
      <nav class="tab-bar" aria-label={site.name}>
        {tab("/", site.play, "tile")}
        {tab("/history", site.history, "clock")}
        {tab("/people", site.people, "people")}
        {tab("/clubs", site.clubs, "house")}
        {tab("/tournaments", site.tournaments, "cup")}
        {tab("/leaders", site.leaders, "podium", "if-room")}
      </nav>
      <Languages />
      {tab("/learn", site.learn, "bulb", "side-tab")}
      {me.value === null && tab("/sign-in", site.signIn, "person", "side-tab if-room")}
      {me.value && (
        <a class="plain" href="/account" aria-label={site.account}>
          <Face player={me.value} />
        </a>
      )}
      <button type="button" class="plain" aria-label={site.menu} onClick={() => setMenuOpen(true)}>
        <Icon name="menu" />
      </button>
      {menuOpen.value && <Menu onClose={() => setMenuOpen(false)} />}
    </header>
  );
}

/** The pages that have no tab, and the preferences. */
function Menu({ onClose }: { onClose(): void }) {
  const { site, preferences } = words();
  const row = (href: string, label: string, icon: IconName) => (
    <LinkRow href={href} picture={<Icon name={icon} />} onClick={onClose}>
      {label}
    </LinkRow>
  );
  return (
    <Dialog title={site.menu} onClose={onClose}>
      <Languages />
      <LanguageNotLoaded />
      <ul class="menu-list site-menu">
        {me.value ? row("/account", site.account, "person") : row("/sign-in", site.signIn, "person")}
        {row("/rules", site.rules, "book")}
        {row("/leaders", site.leaders, "podium")}
        {row("/score", site.scoreSheet, "pencil")}
        {row("/check", site.check, "shield")}
        {accountStatus.value.moderator && row("/moderation", site.moderation, "warning")}
      </ul>
      <Fold title={preferences.title}>
        <Preferences onLeave={onClose} />
      </Fold>
    </Dialog>
  );
}
