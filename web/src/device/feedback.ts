import { preferences } from "./preferences";
import type { Cue } from "./sounds";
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
