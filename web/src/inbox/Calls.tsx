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
/** By the page on which they are answered, how many were waiting at "Not now". */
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
      {!urgent && <ForOfficer waiting={clubApplicants} answeredAt="clubs" say={matchmaking.applicantsWait} />}
      {!urgent && <ForOfficer waiting={rosterClaims} answeredAt="roster" say={matchmaking.claimsWait} />}
    </>
  );
}

interface Props {
  waiting: ClubApplicants[];
  answeredAt: "clubs" | "roster";
  say(clubName: string, count: number): string;
}

/** Tells an officer of those who wait for an answer. Once dismissed, it returns when there is one more. */
function ForOfficer({ waiting, answeredAt, say }: Props) {
  const { matchmaking } = words();
  const pageOf = ({ clubId }: ClubApplicants) => `/${answeredAt}/${clubId}`;
  const club = waiting.find(
    (one) => !path.value.startsWith(pageOf(one)) && one.count > (putOff.value[pageOf(one)] ?? 0),
  );
  if (!club) return null;
  const notNow = () => {
    putOff.value = { ...putOff.value, [pageOf(club)]: club.count };
  };
  return (
    <Notice
      actions={[
        [matchmaking.notNow, notNow],
        [matchmaking.answerThem, () => goTo(pageOf(club)), "primary"],
      ]}
    >
      {say(club.clubName, club.count)}
    </Notice>
  );
}
