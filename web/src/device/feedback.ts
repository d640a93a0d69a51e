import { preferences } from "./preferences";
import { type Cue, playSounds } from "./sounds";

const VIBRATION_MS = [70, 60, 70];

let audio: AudioContext | undefined;
let touched = false;

/** Enables sound and vibration at the first tap, since a browser allows neither before one. */
export function unlockAudioOnTap(): void {
  const unlock = () => {
    touched = true;
    if (!preferences.peek().sound) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => undefined);
  };
  addEventListener("click", unlock, true);
}

/** Plays sounds, and vibrates for the player's turn, as far as the preferences allow. */
export function playCues(...cues: Cue[]): void {
  // A suspended context would play all that it was given at once, when it resumes.
  if (preferences.peek().sound && audio?.state === "running") playSounds(audio, cues);
  if (preferences.peek().vibration && touched && cues.includes("turn")) navigator.vibrate?.(VIBRATION_MS);
}
