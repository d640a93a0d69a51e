import type { Signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { type Cue, cuesBetween } from "../table/cues";
import { preferences } from "./preferences";
import { sound } from "./sounds";

const BUZZ_MS = [70, 60, 70];

let audio: AudioContext | undefined;
let touched = false;

/** A browser allows neither sound nor vibration until the page has been touched. */
export function unlockAudioOnTap(): void {
  const unlock = () => {
    touched = true;
    if (!preferences.peek().sound) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => undefined);
  };
  addEventListener("click", unlock, true);
}

export function playCues(...cues: Cue[]): void {
  // What a sleeping context is given, it plays all at once when it wakes.
  if (preferences.peek().sound && audio?.state === "running") sound(audio, cues);
  if (preferences.peek().vibration && touched && cues.includes("turn")) navigator.vibrate?.(BUZZ_MS);
}

/** Not by rendering, which a tab that is out of sight puts off. */
export function useTableSounds(view: Signal<TableView | undefined>): void {
  useEffect(() => {
    let before = view.peek();
    return view.subscribe((after) => {
      if (before && after) playCues(...cuesBetween(before, after));
      before = after;
    });
  }, [view]);
}

/** Plain http has no wake lock, and a phone that is saving its battery may refuse one. */
export function useScreenAwake(needed: boolean): void {
  const wanted = needed && preferences.value.awake;
  useEffect(() => {
    if (!wanted) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // It is lost whenever the page goes out of sight.
    const take = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
    };
    take();
    document.addEventListener("visibilitychange", take);
    return () => {
      document.removeEventListener("visibilitychange", take);
      void lock?.then((held) => held?.release());
    };
  }, [wanted]);
}
