import { install, installPrompt } from "../device/install";
import { type Preference, preferences, setPreference } from "../device/preferences";
import { dark, switchTheme } from "../device/theme";
import { words } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { TickBox } from "../ui/TickBox";
import { LanguageNotLoaded, Languages } from "./Languages";
import "./PreferencesDialog.css";

export function PreferencesDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title={words().preferences.title} onClose={onClose}>
      <Languages />
      <LanguageNotLoaded />
      <Preferences onLeave={onClose} />
    </Dialog>
  );
}

/** This device's switches. */
export function Preferences({ onLeave }: { onLeave(): void }) {
  const { preferences: text } = words();
  const possible: Partial<Record<Preference, boolean>> = {
    vibration: "vibrate" in navigator,
    awake: "wakeLock" in navigator,
  };
  return (
    <div class="stack">
      <div class="switches">
        <TickBox name="dark" checked={dark.value} onChange={switchTheme}>
          {text.dark}
        </TickBox>
        {(Object.keys(text.labels) as Preference[])
          .filter((name) => possible[name] !== false)
          .map((name) => (
            <TickBox
              key={name}
              name={name}
              checked={preferences.value[name]}
              onChange={(on) => setPreference(name, on)}
            >
              {text.labels[name]}
            </TickBox>
          ))}
      </div>
      <a class="button" href="/calls" onClick={onLeave}>
        {text.calls}
      </a>
      {installPrompt.value ? (
        <button type="button" class="button" onClick={install}>
          {text.install}
        </button>
      ) : (
        <p class="hint in-browser">{text.installByHand}</p>
      )}
      <p class="hint with-keyboard">{text.keys}</p>
    </div>
  );
}
