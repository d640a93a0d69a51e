import type { Tournament } from "../gen/kozel/v1/tournament_pb";
import { useResource } from "../net/resource";
import { rosters } from "./api";

/** The `list` of a field in which a person's name is typed. */
export const ROSTER_NAMES = "roster-names";

export function usesRoster({ settings, clubName }: Tournament): boolean {
  return !!settings?.inPerson && !!clubName;
}

/** Suggests the names of those who are not entered, so that nobody gets a second spelling. */
export function RosterNames({ tournament }: { tournament: Tournament }) {
  return usesRoster(tournament) ? <NotEntered tournamentId={tournament.id} /> : null;
}

function NotEntered({ tournamentId }: { tournamentId: string }) {
  const { value } = useResource(() => rosters.getAttendance({ tournamentId }), [tournamentId]);
  return (
    <datalist id={ROSTER_NAMES}>
      {value?.attendees.map(
        ({ person, entry }) => !entry && <option key={person?.personId} value={person?.name} />,
      )}
    </datalist>
  );
}
