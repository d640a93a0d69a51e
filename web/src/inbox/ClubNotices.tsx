import { signal } from "@preact/signals";
import type { ClubApplicants } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { inbox } from "../net/inbox";
import { Notice } from "../ui/Notice";
import { goTo, path } from "../ui/navigation";

const declined = signal<string[]>([]);

/** How many people were waiting when the officer tapped "Not now", by the page on which they are answered. */
const dismissedAt = signal<Record<string, number>>({});

/** Shows a club's call to a table, and tells an officer who waits for an answer. */
export function ClubNotices() {
  const { matchmaking } = words();
  const { clubCalls, clubApplicants, rosterClaims } = inbox.value;
  const call = clubCalls.find(
    ({ table }) => path.value !== `/t/${table?.id}` && !declined.value.includes(table?.id ?? ""),
  );
  const tableId = call?.table?.id ?? "";
  const decline = () => {
    declined.value = [...declined.value, tableId];
  };
  return (
    <>
      {call && (
        <Notice
          actions={[
            [matchmaking.notNow, decline],
            [matchmaking.toTheTable, () => goTo(`/t/${tableId}`), "primary"],
          ]}
        >
          {matchmaking.clubCalls(call.clubName)}
        </Notice>
      )}
      <OfficerNotice waiting={clubApplicants} answeredAt="clubs" describe={matchmaking.applicantsWait} />
      <OfficerNotice waiting={rosterClaims} answeredAt="roster" describe={matchmaking.claimsWait} />
    </>
  );
}

interface Props {
  waiting: ClubApplicants[];
  answeredAt: "clubs" | "roster";
  describe(clubName: string, count: number): string;
}

/** Tells an officer of those who wait for an answer. Once dismissed, it returns when there is one more. */
function OfficerNotice({ waiting, answeredAt, describe }: Props) {
  const { matchmaking } = words();
  const pageOf = ({ clubId }: ClubApplicants) => `/${answeredAt}/${clubId}`;
  const club = waiting.find(
    (one) => !path.value.startsWith(pageOf(one)) && one.count > (dismissedAt.value[pageOf(one)] ?? 0),
  );
  if (!club) return null;
  const notNow = () => {
    dismissedAt.value = { ...dismissedAt.value, [pageOf(club)]: club.count };
  };
  return (
    <Notice
      actions={[
        [matchmaking.notNow, notNow],
        [matchmaking.answerThem, () => goTo(pageOf(club)), "primary"],
      ]}
    >
      {describe(club.clubName, club.count)}
    </Notice>
  );
}
