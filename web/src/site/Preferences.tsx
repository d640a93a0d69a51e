import { LANGUAGES, type Language } from "../messages/catalogue";
import { language, switchFailed, switchTo, words } from "../messages/language";
import { Icon } from "./Icon";
import { Notice } from "./Notice";
import { reloadIfReachable } from "./reload";
import { dark, switchTheme } from "./theme";

export function Preferences() {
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
      <button type="button" aria-label={site.theme} aria-pressed={dark.value} onClick={switchTheme}>
        <Icon name="moon" />
      </button>
    </fieldset>
  );
}

export function LanguageNotLoaded() {
  const { site } = words();
  if (!switchFailed.value) return null;
  return <Notice replies={[[site.tryAgain, reloadIfReachable]]}>{site.languageNotLoaded}</Notice>;
}
