import { install, installing } from "../device/install";
import { flip, type Switch, switches } from "../device/preferences";
import { dark, switchTheme } from "../device/theme";
import { words } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { TickBox } from "../ui/TickBox";
import { LanguageNotLoaded, Languages } from "./Languages";

export function Comfort({ onClose }: { onClose(): void }) {
  const { comfort: text } = words();
  const possible: Partial<Record<Switch, boolean>> = {
    vibration: "vibrate" in navigator,
    awake: "wakeLock" in navigator,
  };
  return (
    <Dialog title={text.title} onClose={onClose}>
      <Languages />
      <LanguageNotLoaded />
      <div class="switches">
        <TickBox name="dark" checked={dark.value} onChange={switchTheme}>
          {text.dark}
        </TickBox>
        {(Object.keys(text.switches) as Switch[])
          .filter((name) => possible[name] !== false)
          .map((name) => (
            <TickBox key={name} name={name} checked={switches.value[name]} onChange={(on) => flip(name, on)}>
              {text.switches[name]}
            </TickBox>
          ))}
      </div>
      {installing.value ? (
        <button type="button" class="button" onClick={install}>
          {text.install}
        </button>
      ) : (
        <p class="hint in-browser">{text.installByHand}</p>
      )}
      <p class="hint with-keyboard">{text.keys}</p>
    </Dialog>
  );
}
