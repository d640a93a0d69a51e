import { computed, signal } from "@preact/signals";
import { mediaSignal } from "./media";
import { readStored, writeStored } from "./storage";

const deviceIsDark = mediaSignal("(prefers-color-scheme: dark)");
const chosen = signal(readStored<boolean>("dark"));

export const dark = computed(() => chosen.value ?? deviceIsDark.value);

/** Toggles the dark theme. Choosing the device's own theme goes back to following the device. */
export function switchTheme(): void {
  chosen.value = dark.value === deviceIsDark.value ? !dark.value : undefined;
  writeStored("dark", chosen.value);
}
