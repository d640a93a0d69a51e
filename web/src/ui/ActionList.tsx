import { useState } from "preact/hooks";
import type { ErrorTexts } from "../messages/faults";
import { words } from "../messages/language";
import { ErrorMessage } from "./ErrorMessage";
import { useRequest } from "./request";

export interface ListAction {
  label: string;
  act(): unknown;
  /** If given, the user must confirm this text first. */
  warning?: string;
}

interface Props {
  actions: (ListAction | false | undefined)[];
  errorTexts?: ErrorTexts;
}

// The question takes the list's place, and its buttons may fall under the tabs.
const bringIntoView = (question: HTMLElement | null) => question?.scrollIntoView({ block: "nearest" });

/** A list of action buttons, with the error of one that fails. */
export function ActionList({ actions, errorTexts }: Props) {
  const { busy, fault, run } = useRequest();
  const [confirmingLabel, setConfirmingLabel] = useState<string>();
  const offered = actions.filter((action) => !!action);
  const confirming = offered.find(({ label }) => label === confirmingLabel);
  const perform = ({ act }: ListAction) => run(async () => act()).then(() => setConfirmingLabel(undefined));
  if (confirming) {
    return (
      <div class="stack note" ref={bringIntoView}>
        <p role="alert">{confirming.warning}</p>
        <div class="buttons">
          <button type="button" class="button" onClick={() => setConfirmingLabel(undefined)}>
            {words().site.cancel}
          </button>
          <button type="button" class="button danger" disabled={busy} onClick={() => perform(confirming)}>
            {confirming.label}
          </button>
        </div>
      </div>
    );
  }
  return (
    <>
      <ul class="menu-list">
        {offered.map((action) => (
          <li key={action.label}>
            <button
              type="button"
              class={action.warning && "destructive"}
              disabled={busy}
              onClick={() => (action.warning ? setConfirmingLabel(action.label) : perform(action))}
            >
              {action.label}
            </button>
          </li>
        ))}
      </ul>
      <ErrorMessage fault={fault} errorTexts={errorTexts} />
    </>
  );
}
