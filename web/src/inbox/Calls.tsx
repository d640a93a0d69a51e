import { signal } from "@preact/signals";
import { playCues } from "../device/feedback";
import { isInPlay } from "../game/seating";
import type { ClubApplicants } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { inbox } from "../net/inbox";
import { lazy } from "../ui/lazy";
import { Notice } from "../ui/Notice";
import { goTo, path, visited } from "../ui/navigation";

const CheckIn = lazy(async () => (await import("./CheckIn")).CheckIn, { withPageWords: false });

const declined = signal<string[]>([]);
/** How many people were waiting when the officer tapped "Not now", by the page on which they are answered. */
const dismissedAt = signal<Record<string, number>>({});

/**
 * Calls the player to a tournament's table, and takes them there, once, unless they are busy or not looking.
 */
export function watchTournamentCalls(): void {
  const announced = new Set<string>();
  inbox.subscribe(({ tournamentCalls, tables }) => {
    const call = tournamentCalls.find(
      ({ tableId }) => tableId && !visited.some(({ pathname }) => pathname === `/t/${tableId}`),
    );
    const playing = tables.some(isInPlay);
    if (!call) return;
    if (!announced.has(call.tableId)) playCues("turn");
    announced.add(call.tableId);
    const busy = playing || location.pathname.endsWith("/screen") || document.querySelector("dialog[open]");
    if (!busy && !document.hidden) goTo(`/t/${call.tableId}`);
  });
}

/**
 * Shows calls from the player's tournaments and clubs. With `urgent`, only a tournament's, which can be
 * forfeited.
 */
export function Calls({ urgent }: { urgent?: boolean }) {
  const { matchmaking, site } = words();
  const { tournamentCalls, clubCalls, clubApplicants, rosterClaims } = inbox.value;
  const elsewhere = (tableId = "") => path.value !== `/t/${tableId}` && !declined.value.includes(tableId);
  const clubCall = clubCalls.find(({ table }) => elsewhere(table?.id));
  const clubTable = clubCall?.table?.id ?? "";
  const decline = () => {
    declined.value = [...declined.value, clubTable];
  };
  return (
    <>
      {tournamentCalls.map((call) =>
        call.tableId
          ? elsewhere(call.tableId) && (
              <Notice
                key={call.tournamentId}
                actions={[[site.toYourTable, () => goTo(`/t/${call.tableId}`), "primary"]]}
              >
                {matchmaking.tableIsReady(call.name)}
              </Notice>
            )
          : call.checkIn && <CheckIn key={call.tournamentId} {...call} />,
      )}
      {clubCall && !urgent && (
        <Notice
          actions={[
            [matchmaking.notNow, decline],
            [matchmaking.toTheTable, () => goTo(`/t/${clubTable}`), "primary"],
          ]}
        >
          {matchmaking.clubCalls(clubCall.clubName)}
        </Notice>
      )}
      {!urgent && (
        <OfficerNotice waiting={clubApplicants} answeredAt="clubs" describe={matchmaking.applicantsWait} />
      )}
      {!urgent && (
        <OfficerNotice waiting={rosterClaims} answeredAt="roster" describe={matchmaking.claimsWait} />
      )}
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
