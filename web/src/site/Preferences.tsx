import { LANGUAGES, type Language } from "../messages/catalogue";
import { language, switchFailed, switchTo, words } from "../messages/language";
import { Icon } from "./Icon";
import { Notice } from "./Notice";
import { reloadIfReachable } from "./reload";
import { dark, switchTheme } from "./theme";

export function Languages() {
  const { site } = words();
  return (
    <fieldset class="preferences" aria-label={site.language}>
      {(Object.keys(LANGUAGES) as Language[]).map((code) => (
        <button
          key={code}
          type="button"
          lang={code}
          title={LANGUAGES[code].name}
          aria-pressed={code === language.value}
          onClick={() => switchTo(code)}
        >
          {LANGUAGES[code].short}
        </button>
      ))}
    </fieldset>
  );
}

export function ThemeSwitch() {
  return (
    <button
      type="button"
      class="plain"
      aria-label={words().site.theme}
      aria-pressed={dark.value}
      onClick={switchTheme}
    >
      <Icon name="moon" />
    </button>
  );
}

export function LanguageNotLoaded() {
  const { site } = words();
  if (!switchFailed.value) return null;
  return <Notice replies={[[site.tryAgain, reloadIfReachable]]}>{site.languageNotLoaded}</Notice>;
}
