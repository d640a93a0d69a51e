import { useEffect, useState } from "preact/hooks";
import { pageWords } from "../messages/language";
import { useResource } from "../net/resource";
import { ErrorMessage } from "../ui/ErrorMessage";
import { QrCode } from "../ui/QrCode";

/** Well within a code's ten minutes. */
const RENEW_MS = 4 * 60_000;

interface Props {
  label: string;
  /** What to do in Telegram. It is shown after the tap. */
  nextStep: string;
  primary?: boolean;
  getUrl(): Promise<{ url: string }>;
}

/**
 * A link that opens the bot with a one-use code. The code is fetched ahead, since a browser opens an app only
 * straight from a tap. Give it a `key` of whatever the code depends on, so that it never offers an older one.
 */
export function OpenBot({ label, nextStep, primary, getUrl }: Props) {
  const [tapped, setTapped] = useState(false);
  const { value, fault, refresh } = useResource(getUrl, [], { pollMs: RENEW_MS });
  useRefreshOnReturn(refresh);
  const look = primary ? "button primary" : "button";
  return (
    <div class="stack">
      {value && !fault ? (
        <a class={look} href={value.url} target="_blank" rel="noreferrer" onClick={() => setTapped(true)}>
          {label}
        </a>
      ) : (
        <button type="button" class={look} disabled>
          {label}
        </button>
      )}
      <ErrorMessage fault={fault} />
      {tapped && (
        <p class="note" role="status">
          {nextStep}
        </p>
      )}
      {tapped && value && matchMedia("(pointer: fine)").matches && (
        <>
          <p class="hint centred">{pageWords().telegram.scan}</p>
          <QrCode url={value.url} />
        </>
      )}
    </div>
  );
}

/** A page that comes back into sight may hold a code that has expired meanwhile, or has been spent. */
function useRefreshOnReturn(refresh: () => void): void {
  useEffect(() => {
    const onChange = () => document.hidden || refresh();
    document.addEventListener("visibilitychange", onChange);
    return () => document.removeEventListener("visibilitychange", onChange);
  }, [refresh]);
}
