import { instantOf } from "../device/localTime";
import type { NextClubEvening } from "../gen/kozel/v1/plan_pb";
import { words } from "../messages/language";
import { Icon } from "../ui/Icon";
import { LinkRow } from "../ui/LinkRow";
import { capitalised, describeTime } from "./when";

/** A club's next evening, as a line on the first page. */
export function ClubEveningRow({ evening }: { evening: NextClubEvening }) {
  const { plans } = words();
  const { skipped, moved, coming, youAreComing } = evening;
  const tags = skipped
    ? [plans.cancelled]
    : [moved && plans.moved, coming > 0 && plans.coming(coming), youAreComing && plans.youWillCome];
  return (
    <LinkRow class="row" href={`/evenings/${evening.clubId}`} picture={<Icon name="clock" />}>
      <b class="user-text two-lines">{[evening.name, evening.clubName].filter(Boolean).join(" · ")}</b>
      <small class={skipped ? "goat" : "call"}>
        {[capitalised(describeTime(instantOf(evening.startsAt))), ...tags].filter(Boolean).join(" · ")}
      </small>
    </LinkRow>
  );
}
