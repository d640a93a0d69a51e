import { signal } from "@preact/signals";
import { playCues } from "../device/feedback";
import { isInPlay } from "../game/seating";
import { words } from "../messages/language";
import { inbox } from "../net/inbox";
import { lazy } from "../ui/lazy";
import { Notice } from "../ui/Notice";
import { goTo, path, visited } from "../ui/navigation";

const CheckIn = lazy(async () => (await import("./CheckIn")).CheckIn, { withPageWords: false });
const RosterClaims = lazy(async () => (await import("./RosterClaims")).RosterClaims);

const declined = signal<string[]>([]);
/** By club, how many applicants were waiting at "Not now". */
const putOff = signal<Record<string, number>>({});

/**
 * Calls the player to a tournament's table, and takes them there, once, unless they are busy or not looking.
 */
export function watchTournamentCalls(): void {
  const heard = new Set<string>();
  inbox.subscribe(({ tournamentCalls, tables }) => {
    const call = tournamentCalls.find(
      ({ tableId }) => tableId && !visited.some(({ pathname }) => pathname === `/t/${tableId}`),
    );
    const playing = tables.some(isInPlay);
    if (!call) return;
    if (!heard.has(call.tableId)) playCues("turn");
    heard.add(call.tableId);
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
  const { tournamentCalls, clubCalls } = inbox.value;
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
      {!urgent && <Applicants />}
      {!urgent && inbox.value.rosterClaims.length > 0 && <RosterClaims />}
    </>
  );
}

/** Tells an officer of a club's applicants. Once dismissed, it returns when there is one more. */
function Applicants() {
  const { matchmaking } = words();
  const club = inbox.value.clubApplicants.find(
    ({ clubId, count }) => !path.value.startsWith(`/clubs/${clubId}`) && count > (putOff.value[clubId] ?? 0),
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
        [matchmaking.answerThem, () => goTo(`/clubs/${clubId}`), "primary"],
      ]}
    >
      {matchmaking.applicantsWait(clubName, count)}
    </Notice>
  );
}
