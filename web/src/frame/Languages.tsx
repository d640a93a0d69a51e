import { reloadIfReachable } from "../device/reload";
import { LANGUAGES, type Language } from "../messages/catalogue";
import { language, switchFailed, switchTo, words } from "../messages/language";
import { Notice } from "../ui/Notice";
import "./Languages.css";

export function Languages() {
  const { site } = words();
  return (
    <fieldset class="languages" aria-label={site.language}>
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

export function LanguageNotLoaded() {
  const { site } = words();
  if (!switchFailed.value) return null;
  return <Notice actions={[[site.tryAgain, reloadIfReachable]]}>{site.languageNotLoaded}</Notice>;
}
