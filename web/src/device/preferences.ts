import { signal } from "@preact/signals";
import { recall, remember } from "./storage";

const USUAL = {
  sound: true,
  vibration: true,
  title: true,
  awake: true,
  motion: true,
  largeTiles: false,
  oneTap: false,
};

export type Switch = keyof typeof USUAL;

/** How this device's owner likes the table. */
export const switches = signal({ ...USUAL, ...recall<Partial<typeof USUAL>>("switches") });

export function flip(name: Switch, on: boolean): void {
  switches.value = { ...switches.value, [name]: on };
  remember("switches", switches.value);
}
