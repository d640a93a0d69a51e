import { ClubEveningRow } from "../meetings/ClubEveningRow";
import { pageWords } from "../messages/language";
import { inbox } from "../net/inbox";
import { Icon } from "../ui/Icon";
import { LinkRow } from "../ui/LinkRow";

/** The regular evening's line on a club's page. Without an evening, only an officer sees one. */
export function EveningRow({ clubId, officer }: { clubId: string; officer: boolean }) {
  const { evenings: text } = pageWords();
  const { clubEvenings, at } = inbox.value;
  const evening = clubEvenings.find((one) => one.clubId === clubId);
  if (!evening && !officer) return null;
  return (
    <ul class="rows">
      {evening ? (
        <ClubEveningRow evening={{ ...evening, clubName: "" }} />
      ) : (
        <LinkRow class="row" href={`/evenings/${clubId}`} picture={<Icon name="clock" />}>
          <b>{text.title}</b>
          {at > 0 && <small class="hint">{text.setOne}</small>}
        </LinkRow>
      )}
    </ul>
  );
}
