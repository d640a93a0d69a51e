import { instantOf } from "../device/localTime";
import type { Plan } from "../gen/kozel/v1/plan_pb";
import { words } from "../messages/language";
import { myId } from "../net/session";
import { signedName } from "../players/names";
import { describeGame } from "../rules/describe";
import { Icon } from "../ui/Icon";
import { LinkRow } from "../ui/LinkRow";
import { lazy } from "../ui/lazy";
import { capitalised, describeTime } from "./when";

const ArrangedRow = lazy(async () => (await import("./arranged/ArrangedRow")).ArrangedRow);

/** A booked table or a tournament, as a line in a list. */
export function PlanRow({ plan }: { plan: Plan }) {
  const { plans, settings, matchmaking } = words();
  const { bookingId, name, rules, host } = plan;
  if (plan.arrangementId || plan.deadline) return <ArrangedRow plan={plan} />;
  const when = plan.startsAt && capitalised(describeTime(instantOf(plan.startsAt)));
  if (!bookingId) {
    return (
      <LinkRow class="row" href={`/tournaments/${plan.tournamentId}`} picture={<Icon name="cup" />}>
        <b class="user-text two-lines">{name}</b>
        <small class="call">{plan.isOn ? plans.tournamentIsOn : (when ?? plans.notBegun)}</small>
      </LinkRow>
    );
  }
  const tags = plan.cancelled
    ? [plans.cancelled]
    : [
        plan.moved && plans.moved,
        plans.comingOf(plan.coming, rules?.players ?? 0),
        plan.rated && matchmaking.rated,
      ];
  return (
    <LinkRow class="row" href={`/b/${bookingId}`} picture={<Icon name="clock" />}>
      <b>{when}</b>
      <span class="hint two-lines">
        {[describeGame(rules, settings), host && host.id !== myId.value && signedName(host)]
          .filter(Boolean)
          .join(" · ")}
      </span>
      <small class={plan.cancelled ? "goat" : "call"}>{tags.filter(Boolean).join(" · ")}</small>
    </LinkRow>
  );
}

/** The booked tables of the hall or of a club. */
export function BookedTables({ plans }: { plans: Plan[] }) {
  if (plans.length === 0) return null;
  return (
    <>
      <h2>{words().plans.booked}</h2>
      <ul class="rows in-columns">
        {plans.map((plan) => (
          <PlanRow key={plan.bookingId} plan={plan} />
        ))}
      </ul>
    </>
  );
}
