import { signal } from "@preact/signals";
import { readStored, writeStored } from "./storage";

const device = matchMedia("(prefers-color-scheme: dark)");

export const dark = signal(readStored<boolean>("dark") ?? device.matches);

device.addEventListener("change", () => {
  dark.value = readStored<boolean>("dark") ?? device.matches;
});

/** Toggles the dark theme. Choosing the device's own theme goes back to following the device. */
export function switchTheme(): void {
  dark.value = !dark.value;
  writeStored("dark", dark.value === device.matches ? undefined : dark.value);
}
