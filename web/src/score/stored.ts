import { type Signal, signal } from "@preact/signals";
import { readStored, writeStored } from "../device/storage";

export interface Stored<T> {
  /** For rendering. It follows the other tabs. */
  shown: Signal<T>;
  /** Reads it afresh, since a tab that has been asleep may have missed another's change. */
  read(): T;
  change(changed: (value: T) => T): void;
}

/** A value in this browser's storage, which all its tabs share. */
export function stored<T>(key: string, blank: T): Stored<T> {
  const read = () => readStored<T>(key) ?? blank;
  const shown = signal(read());
  const follow = () => {
    shown.value = read();
  };
  addEventListener("storage", follow);
  document.addEventListener("visibilitychange", follow);
  return {
    shown,
    read,
    change(changed) {
      writeStored(key, changed(read()));
      follow();
    },
  };
}
