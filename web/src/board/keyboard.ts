import { useEffect } from "preact/hooks";

let usesKeyboard = false;

/** Tracks whether the player last used the keyboard or a pointer. */
export function detectKeyboardUse(): void {
  addEventListener("keydown", () => (usesKeyboard = true), true);
  addEventListener("pointerdown", () => (usesKeyboard = false), true);
}

/**
 * Moves a keyboard player's focus to the element that `target` gives, whenever one of `inputs` changes.
 * It leaves the focus alone in a dialog, and anywhere else outside the play area.
 */
export function useKeyboardFocus(
  target: () => HTMLElement | null | undefined,
  inputs: readonly unknown[],
): void {
  useEffect(() => {
    const active = document.activeElement;
    const inPlay = active === document.body || !!active?.matches("main, main *");
    if (usesKeyboard && inPlay) target()?.focus();
  }, inputs);
}
