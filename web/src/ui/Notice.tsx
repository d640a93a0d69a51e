import type { ComponentChildren } from "preact";
import { words } from "../messages/language";
import type { Fault } from "../net/api";
import { inWords } from "./ErrorMessage";

export type Reply = [label: string, act: () => void, look?: "primary"];

interface Props {
  replies?: Reply[];
  busy?: boolean;
  /** It tells of something that will mend by itself. */
  working?: boolean;
  children: ComponentChildren;
}

/** A strip above the page or the table, with what can be done about it. */
export function Notice({ replies = [], busy, working, children }: Props) {
  return (
    <div class={working ? "notice working" : "notice"}>
      <p role="status">{children}</p>
      {replies.length > 0 && (
        <div class="buttons">
          {replies.map(([label, act, look = ""]) => (
            <button key={label} type="button" class={`button ${look}`} disabled={busy} onClick={act}>
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

export function Refused({ fault, onRetry }: { fault: Fault; onRetry(): void }) {
  return <Notice replies={[[words().site.tryAgain, onRetry]]}>{inWords(fault)}</Notice>;
}
