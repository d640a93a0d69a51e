import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { instantOf } from "../../device/localTime";
import type { Plan } from "../../gen/kozel/v1/plan_pb";
import { pageWords, words } from "../../messages/language";
import { capitalised, describeTime } from "../when";

/** "tomorrow at 20:00", or with no time "now". */
export function describeWhen(time: Timestamp | undefined): string {
  return time ? describeTime(instantOf(time)) : pageWords().arranged.now;
}

/** A time that follows "until" or "deadline", where a Russian weekday would need another case. */
export function describeDeadline(time: Timestamp | undefined): string {
  return pageWords().arranged.deadline(describeWhen(time));
}

export function hasPassed(time: Timestamp | undefined, now = Date.now()): boolean {
  return instantOf(time) <= now;
}

/** Says in a few words how an arranged game, or a league's round, stands for the reader. */
export function describePlan(plan: Plan): string {
  const { arranged: text } = pageWords();
  const when = capitalised(describeWhen(plan.startsAt));
  const turn = plan.yourTurn ? text.yourAnswer : text.theirAnswer;
  if (plan.cancelled) return words().plans.cancelled;
  if (plan.proposed) return `${when}? ${turn}`;
  if (plan.moved) return `${when} · ${text.moveProposed}`;
  if (plan.arrangementId && plan.startsAt) return when;
  if (hasPassed(plan.deadline)) return text.roundIsOverdue;
  return plan.arrangementId ? text.agreeOnTime : describeDeadline(plan.deadline);
}
