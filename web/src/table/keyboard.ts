import { useEffect } from "preact/hooks";

let byKeys = false;

export function detectKeyboardUse(): void {
  addEventListener("keydown", () => (byKeys = true), true);
  addEventListener("pointerdown", () => (byKeys = false), true);
}

/** When `wanted` changes, brings the focus of somebody who plays by keyboard to the first thing that it selects. */
export function useFocusOn(wanted: string | undefined, occasion: unknown): void {
  useEffect(() => {
    const active = document.activeElement;
    // Not out of a dialog, nor from anywhere else that the player has gone on purpose.
    const inPlay = active === document.body || !!active?.matches("main, main *");
    if (wanted && byKeys && inPlay) document.querySelector<HTMLElement>(wanted)?.focus();
  }, [wanted, occasion]);
}
