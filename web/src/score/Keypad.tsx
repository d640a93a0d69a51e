import { useLayoutEffect, useRef } from "preact/hooks";
import { pageWords } from "../messages/language";
import type { Key } from "./roundForm";
import "../ui/Icon.css";
import "./Keypad.css";

const KEYS = [..."123456789+0"] as Key[];

interface Props {
  onKey(key: Key): void;
  onEnter(event: Event): void;
}

/** Large keys for a sum of pips. A phone's own keyboard would cover the form, and has no plus. */
export function Keypad({ onKey, onEnter }: Props) {
  const { score: text } = pageWords();
  const keys = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const key = event.key === "Backspace" ? "back" : KEYS.find((one) => one === event.key);
      if (key && !event.ctrlKey && !event.metaKey && !event.altKey) {
        onKey(key);
        // Otherwise the Enter that follows would press whichever button has the focus.
        keys.current?.focus();
      } else if (event.key === "Enter" && event.target === keys.current) onEnter(event);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
  return (
    <div ref={keys} class="keypad" tabIndex={-1}>
      {KEYS.map((key) => (
        <button key={key} type="button" class="button" onClick={() => onKey(key)}>
          {key}
        </button>
      ))}
      <button type="button" class="button" aria-label={text.rubOut} onClick={() => onKey("back")}>
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d="M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5" />
        </svg>
      </button>
    </div>
  );
}
