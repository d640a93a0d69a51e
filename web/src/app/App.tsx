import { useLayoutEffect } from "preact/hooks";
import { Alerts } from "../account/Alerts";
import { watchPendingCode } from "../account/pendingCode";
import { preferences } from "../device/preferences";
import { dark } from "../device/theme";
import { language } from "../messages/language";
import { CurrentPage } from "./routes";

export function App() {
  useLayoutEffect(() => {
    const root = document.documentElement;
    root.lang = language.value;
    root.classList.toggle("dark", dark.value);
    root.classList.toggle("still", !preferences.value.motion);
    root.classList.toggle("large-tiles", preferences.value.largeTiles);
  }, [language.value, dark.value, preferences.value]);
  useLayoutEffect(watchPendingCode, []);
  return (
    <>
      <CurrentPage />
      <Alerts />
    </>
  );
}
