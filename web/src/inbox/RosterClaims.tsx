import { signal } from "@preact/signals";
import { pageWords, words } from "../messages/language";
import { inbox } from "../net/inbox";
import { Notice } from "../ui/Notice";
import { goTo, path } from "../ui/navigation";

/** By club, how many claims were waiting at "Not now". */
const putOff = signal<Record<string, number>>({});

/** Tells an officer of claims to names on a roster, away from the club's own pages. */
export function RosterClaims() {
  const { matchmaking } = words();
  const club = inbox.value.rosterClaims.find(
    ({ clubId, count }) => !path.value.includes(clubId) && count > (putOff.value[clubId] ?? 0),
  );
  if (!club) return null;
  const { clubId, clubName, count } = club;
  const notNow = () => {
    putOff.value = { ...putOff.value, [clubId]: count };
  };
  return (
    <Notice
      actions={[
        [matchmaking.notNow, notNow],
        [matchmaking.answerThem, () => goTo(`/roster/${clubId}`), "primary"],
      ]}
    >
      {clubName}. {pageWords().roster.claimsWait(count)}
    </Notice>
  );
}
