import { Format, type TournamentSettings } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { NumberField } from "../ui/NumberField";
import { OneOf } from "../ui/OneOf";

const VENUES = {
  online: { inPerson: false, roundDays: 0, noShowMinutes: 3 },
  inPerson: { inPerson: true, roundDays: 0, noShowMinutes: 3 },
  league: { inPerson: false, roundDays: 7, noShowMinutes: 15 },
};
type Venue = keyof typeof VENUES;

/** The days are NaN while their field is empty. */
export function isLeague(draft: TournamentSettings): boolean {
  return !draft.inPerson && draft.roundDays !== 0;
}

interface Props {
  draft: TournamentSettings;
  set(part: Partial<TournamentSettings>): void;
}

/** An online evening, real tables or a league. Only a new tournament can still choose real tables. */
export function VenueChoice({ draft, isNew, set }: Props & { isNew: boolean }) {
  const { organising, tournaments, arranged } = pageWords();
  const names = { online: tournaments.online, inPerson: tournaments.inPerson, league: arranged.league };
  const venues: Venue[] = isNew ? ["online", "inPerson", "league"] : ["online", "league"];
  const chosen = draft.inPerson ? "inPerson" : isLeague(draft) ? "league" : "online";
  const choose = (venue: Venue) => {
    const lacksRounds = venue === "league" && draft.format === Format.WINNERS_STAY;
    if (venue !== chosen) set({ ...VENUES[venue], format: lacksRounds ? Format.SWISS : draft.format });
  };
  return (
    <OneOf
      label={organising.where}
      options={venues.map((venue) => [venue, names[venue]])}
      chosen={chosen}
      onChoose={choose}
    />
  );
}

export function RoundDays({ draft, set }: Props) {
  return (
    <NumberField
      name="roundDays"
      label={pageWords().arranged.roundDays}
      min={1}
      max={30}
      value={draft.roundDays}
      onChange={(days) => set({ roundDays: days || Number.NaN })}
    />
  );
}
