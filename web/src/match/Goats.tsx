import type { Ref } from "preact";
import type { Outcome, TableView } from "../gen/kozel/v1/table_pb";
import { Icon } from "../ui/Icon";
import { describeCause, describeOutcome } from "./describe";
import "./Goats.css";

interface Props {
  view: TableView;
  outcome: Outcome;
  headingRef?: Ref<HTMLHeadingElement>;
}

/** A heading that says how the match ended, and who the goats are. */
export function Goats({ view, outcome, headingRef }: Props) {
  const cause = describeCause(outcome);
  return (
    <h2 ref={headingRef} class="goats" tabIndex={-1}>
      {outcome.goats.length > 0 && <Icon name="horns" />}
      <span>
        {describeOutcome(view, outcome)}
        {cause && <small>{cause}</small>}
      </span>
    </h2>
  );
}
