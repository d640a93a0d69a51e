import { CATALOGUE, type Language } from "../messages/catalogue";
import { language, switchTo, words } from "../messages/language";
import { Icon } from "./Icon";
import { dark, switchTheme } from "./theme";

export function Preferences() {
  const { site } = words();
  return (
    <fieldset class="preferences" aria-label={site.language}>
      {(Object.keys(CATALOGUE) as Language[]).map((code) => (
        <button
          key={code}
          type="button"
          lang={code}
          title={CATALOGUE[code].site.languageName}
          aria-pressed={code === language.value}
          onClick={() => switchTo(code)}
        >
          {CATALOGUE[code].site.languageShort}
        </button>
      ))}
      <button type="button" aria-label={site.theme} aria-pressed={dark.value} onClick={switchTheme}>
        <Icon name="moon" />
      </button>
    </fieldset>
  );
}
