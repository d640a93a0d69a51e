import { signal } from "@preact/signals";
import { readStored, writeStored } from "./storage";

const DEFAULTS = {
  sound: true,
  vibration: true,
  title: true,
  awake: true,
  motion: true,
  largeTiles: false,
  oneTap: false,
};

export type Preference = keyof typeof DEFAULTS;

/** The preferences that are kept on this device. */
export const preferences = signal({ ...DEFAULTS, ...readStored<Partial<typeof DEFAULTS>>("switches") });

export function setPreference(name: Preference, on: boolean): void {
  preferences.value = { ...preferences.value, [name]: on };
  writeStored("switches", preferences.value);
}
