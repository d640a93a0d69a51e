import { useRef, useState } from "preact/hooks";
import { words } from "../messages/language";

/** The table's link, to copy or to share. */
export function Invitation({ tableId }: { tableId: string }) {
  const { site } = words();
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<boolean>();
  const url = `${location.origin}/t/${tableId}`;

  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(url);
      setCopied(true);
    } catch {
      // Plain http has no clipboard API, but the old command still copies what is selected.
      setCopied(document.execCommand("copy"));
    }
  }

  // Closing the share sheet counts as a failure, and needs no answer.
  const share = () => navigator.share({ title: site.invited, url }).catch(() => undefined);

  return (
    <section class="card stack">
      <h2>{site.invite}</h2>
      <input
        ref={field}
        readOnly
        aria-label={site.tableLink}
        value={url}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="buttons">
        <button type="button" class="button primary" aria-live="polite" onClick={copy}>
          {copied ? site.copied : site.copy}
        </button>
        {"share" in navigator && (
          <button type="button" class="button" onClick={share}>
            {site.share}
          </button>
        )}
      </div>
      {copied === false && <p class="note">{site.copyByHand}</p>}
    </section>
  );
}
