import type { Outcome, TableView } from "../gen/kozel/v1/table_pb";
import { Icon } from "../ui/Icon";
import { describeCause, describeOutcome } from "./describe";

export function Goats({ view, outcome }: { view: TableView; outcome: Outcome }) {
  const cause = describeCause(outcome);
  return (
    <h2 class="goats" tabIndex={-1}>
      {outcome.goats.length > 0 && <Icon name="horns" />}
      <span>
        {describeOutcome(view, outcome)}
        {cause && <small>{cause}</small>}
      </span>
    </h2>
  );
}
