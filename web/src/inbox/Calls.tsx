import { playCues } from "../device/feedback";
import { isInPlay } from "../game/seating";
import { words } from "../messages/language";
import { inbox } from "../net/inbox";
import { lazy } from "../ui/lazy";
import { Notice } from "../ui/Notice";
import { goTo, path, visited } from "../ui/navigation";

const CheckIn = lazy(async () => (await import("./CheckIn")).CheckIn, { withPageWords: false });
const ClubNotices = lazy(async () => (await import("./ClubNotices")).ClubNotices, { withPageWords: false });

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
  const hasClubNotices = clubCalls.length + clubApplicants.length + rosterClaims.length > 0;
  return (
    <>
      {tournamentCalls.map((call) =>
        call.tableId
          ? path.value !== `/t/${call.tableId}` && (
              <Notice
                key={call.tournamentId}
                actions={[[site.toYourTable, () => goTo(`/t/${call.tableId}`), "primary"]]}
              >
                {matchmaking.tableIsReady(call.name)}
              </Notice>
            )
          : call.checkIn && <CheckIn key={call.tournamentId} {...call} />,
      )}
      {hasClubNotices && !urgent && <ClubNotices />}
    </>
  );
}
