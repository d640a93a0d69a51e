import type { ComponentChildren } from "preact";
import { describeFault } from "../messages/faults";
import { words } from "../messages/language";
import type { Fault } from "../net/connect";
import "./Notice.css";

export type NoticeAction = [label: string, act: () => void, look?: "primary"];

interface Props {
  actions?: NoticeAction[];
  busy?: boolean;
  /** Shows a pulsing dot, for a condition that will clear by itself. */
  temporary?: boolean;
  children: ComponentChildren;
}

/** A banner above the page or the table, with optional buttons. */
export function Notice({ actions = [], busy, temporary, children }: Props) {
  return (
    <div class={temporary ? "notice temporary" : "notice"}>
      <p role="status">{children}</p>
      {actions.length > 0 && (
        <div class="buttons">
          {actions.map(([label, act, look = ""]) => (
            <button key={label} type="button" class={`button ${look}`} disabled={busy} onClick={act}>
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

export function ErrorNotice({ fault, onRetry }: { fault: Fault; onRetry(): void }) {
  return <Notice actions={[[words().site.tryAgain, onRetry]]}>{describeFault(fault)}</Notice>;
}
