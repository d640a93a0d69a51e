import { signal } from "@preact/signals";
import { recall, remember } from "./storage";

const device = matchMedia("(prefers-color-scheme: dark)");

export const dark = signal(recall<boolean>("dark") ?? device.matches);

device.addEventListener("change", () => {
  dark.value = recall<boolean>("dark") ?? device.matches;
});

/** Choosing what the device has anyway goes back to following the device. */
export function switchTheme(): void {
  dark.value = !dark.value;
  remember("dark", dark.value === device.matches ? undefined : dark.value);
}
