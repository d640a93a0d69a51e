import type { Plan } from "../../gen/kozel/v1/plan_pb";
import { pageWords, words } from "../../messages/language";
import { pairName } from "../../players/names";
import { Icon } from "../../ui/Icon";
import { LinkRow } from "../../ui/LinkRow";
import { describePlan } from "./describe";

/** An arranged game, or a league in the middle of a round, as a line on the first page. */
export function ArrangedRow({ plan }: { plan: Plan }) {
  const { arrangementId, tournamentId, name, opponents, rated } = plan;
  const what = [name || pageWords().arranged.challenge, rated && words().matchmaking.rated];
  return (
    <LinkRow
      class="row"
      href={arrangementId ? `/a/${arrangementId}` : `/tournaments/${tournamentId}`}
      picture={<Icon name={tournamentId ? "cup" : "clock"} />}
    >
      <b class="user-text two-lines">{opponents ? pairName(opponents) : name}</b>
      {opponents && <span class="hint user-text two-lines">{what.filter(Boolean).join(" · ")}</span>}
      <small class={plan.cancelled ? "goat" : "call"}>{describePlan(plan)}</small>
    </LinkRow>
  );
}
