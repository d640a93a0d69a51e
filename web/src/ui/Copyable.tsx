import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { openShareSheet } from "../device/shareSheet";
import { words } from "../messages/language";

interface Props {
  label: string;
  text: string;
  /** What the phone's share sheet is given. Without it there is no Share button. */
  shared?: ShareData;
  /** Copying is not the main thing to do here. */
  secondary?: boolean;
  /** More buttons. */
  children?: ComponentChildren;
}

/** Shows a link or a code, with buttons to copy and share it. */
export function Copyable({ label, text, shared, secondary, children }: Props) {
  const { site } = words();
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<boolean>();

  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // Plain http has no clipboard API, but the old command still copies what is selected.
      setCopied(document.execCommand("copy"));
    }
  }

  return (
    <>
      <input
        ref={field}
        readOnly
        aria-label={label}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="buttons">
        <button
          type="button"
          class={secondary ? "button" : "button primary"}
          aria-live="polite"
          onClick={copy}
        >
          {copied ? site.copied : site.copy}
        </button>
        {shared && "share" in navigator && (
          <button type="button" class="button" onClick={() => openShareSheet(shared)}>
            {site.share}
          </button>
        )}
        {children}
      </div>
      {copied === false && <p class="note">{site.copyByHand}</p>}
    </>
  );
}
