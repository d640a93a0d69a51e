import type { RosterSummary } from "../gen/kozel/v1/club_pb";
import { pageWords } from "../messages/language";
import { Icon } from "../ui/Icon";
import { LinkRow } from "../ui/LinkRow";

/** The link from a club's page to its roster. */
export function RosterRow({ clubId, summary }: { clubId: string; summary?: RosterSummary }) {
  const { roster: text } = pageWords();
  if (!summary) return null;
  return (
    <ul class="rows">
      <LinkRow href={`/roster/${clubId}`} class="row" picture={<Icon name="people" />}>
        <b>{text.roster}</b>
        {summary.claimCount > 0 ? (
          <small class="call">{text.claimsWait(summary.claimCount)}</small>
        ) : (
          <small>{text.summary(summary.personCount)}</small>
        )}
      </LinkRow>
    </ul>
  );
}
