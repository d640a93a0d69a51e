import { words } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import type { Verdict } from "./check";
import "./DealCheck.css";

const ICONS = {
  waiting: "shield",
  fair: "tick",
  consistent: "shield",
  copied: "shield",
  alarm: "warning",
} as const;

/** The verdict on the deals so far. One tap explains it. */
export function DealCheck({ verdict, onExplain }: { verdict: Verdict; onExplain(): void }) {
  return (
    <button type="button" class={`deal-check ${verdict.kind}`} onClick={onExplain}>
      <Icon name={ICONS[verdict.kind]} />
      <span role={verdict.kind === "alarm" ? "alert" : undefined}>{words().deal.badges[verdict.kind]}</span>
    </button>
  );
}

/** Explains the verdict. It is apart from the badge, because reading it outlasts the pause between rounds. */
export function DealExplanation({ verdict, onClose }: { verdict: Verdict; onClose(): void }) {
  const { deal, sheet, site } = words();
  if (verdict.kind === "copied") {
    return (
      <Dialog title={deal.title} onClose={onClose}>
        <p>{sheet.copied}</p>
        <p>{deal.copied}</p>
      </Dialog>
    );
  }
  return (
    <Dialog title={deal.title} onClose={onClose}>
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
  );
}
