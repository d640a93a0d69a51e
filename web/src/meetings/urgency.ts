import { DAY_MS, instantOf } from "../device/localTime";
import type { NextClubEvening, Plan } from "../gen/kozel/v1/plan_pb";

/** Returns the first page's plans and clubs' evenings, the most pressing first. */
export function byUrgency(
  plans: Plan[],
  evenings: NextClubEvening[],
  now: number,
): (Plan | NextClubEvening)[] {
  // A booked or arranged table that has opened is a notice, on every page. A club's evening and its
  // tournament share a line, which is the evening's until the tournament starts.
  const shown = plans.filter(({ bookingId, arrangementId, tournamentId, isOn }) =>
    bookingId || arrangementId ? !isOn : isOn || !evenings.some((one) => one.tournamentId === tournamentId),
  );
  const others = evenings.filter(
    ({ tournamentId }) => !tournamentId || !shown.some((plan) => plan.tournamentId === tournamentId),
  );
  return [...shown, ...others].sort((one, other) => sortKey(one, now) - sortKey(other, now));
}

/** What is on or awaits an answer comes first, and what has no time last. A league goes by its deadline. */
function sortKey(plan: Partial<Omit<Plan, "$typeName">>, now: number): number {
  const { isOn, yourTurn, proposed, moved, startsAt, deadline } = plan;
  // A time that is yet to be proposed may wait for days, and must not hide tonight's game.
  if (yourTurn) return proposed || moved ? 0 : Math.min(now + DAY_MS, instantOf(deadline) || Infinity);
  return isOn ? instantOf(deadline) || 0 : instantOf(startsAt ?? deadline) || Number.MAX_VALUE;
}
