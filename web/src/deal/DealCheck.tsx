import { useState } from "preact/hooks";
import { words } from "../messages/language";
import { Dialog } from "../site/Dialog";
import { Icon } from "../site/Icon";
import type { Verdict } from "./check";

const ICONS = { waiting: "shield", fair: "tick", consistent: "shield", alarm: "warning" } as const;

/** The verdict on the deals so far. One tap explains it. */
export function DealCheck({ verdict }: { verdict: Verdict }) {
  const { deal, site } = words();
  const [explaining, setExplaining] = useState(false);
  return (
    <>
      <button type="button" class={`deal-check ${verdict.kind}`} onClick={() => setExplaining(true)}>
        <Icon name={ICONS[verdict.kind]} />
        <span role={verdict.kind === "alarm" ? "alert" : undefined}>{deal.badges[verdict.kind]}</span>
      </button>
      {explaining && (
        <Dialog title={deal.title} onClose={() => setExplaining(false)}>
          {verdict.kind === "alarm" ? (
            <p class="note bad">
              {verdict.round > 0 && `${site.place(verdict.round, 0)}. `}
              {deal.faults[verdict.fault]} <b>{deal.advice}</b>
            </p>
          ) : (
            <p class={verdict.kind === "fair" ? "note good" : "note"}>
              {verdict.kind === "waiting" ? deal.waiting : deal[verdict.kind](verdict.rounds)}
            </p>
          )}
          <h3>{deal.howTitle}</h3>
          <ol>
            {deal.how.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          <h3>{deal.limitsTitle}</h3>
          <ul>
            {deal.limits.map((limit) => (
              <li key={limit}>{limit}</li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
