import { instantOf } from "../device/localTime";
import type { NextClubEvening } from "../gen/kozel/v1/plan_pb";
import { words } from "../messages/language";
import { Icon } from "../ui/Icon";
import { LinkRow } from "../ui/LinkRow";
import { capitalised, describeTime } from "./when";

/** A club's next evening, as a line on the first page. */
export function ClubEveningRow({ evening }: { evening: NextClubEvening }) {
  return (
    <LinkRow class="row" href={`/evenings/${evening.clubId}`} picture={<Icon name="clock" />}>
      <b class="user-text two-lines">{[evening.name, evening.clubName].filter(Boolean).join(" · ")}</b>
      <small class={evening.skipped ? "goat" : "call"}>
        {[capitalised(describeTime(instantOf(evening.startsAt))), ...eveningTags(evening)].join(" · ")}
      </small>
    </LinkRow>
  );
}

export function eveningTags(
  week: Pick<NextClubEvening, "skipped" | "moved" | "coming" | "youAreComing">,
): string[] {
  const { plans } = words();
  const { skipped, moved, coming, youAreComing } = week;
  if (skipped) return [plans.cancelled];
  return [moved && plans.moved, coming > 0 && plans.coming(coming), youAreComing && plans.youWillCome].filter(
    (tag) => tag !== false,
  );
}
