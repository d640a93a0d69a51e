import { Format, type TournamentSettings } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { NumberField } from "../ui/NumberField";
import { TickBox } from "../ui/TickBox";

const AS_LEAGUE = { roundDays: 7, noShowMinutes: 15 };
const AS_EVENING = { roundDays: 0, noShowMinutes: 3 };

function suitsLeague({ inPerson, format }: TournamentSettings): boolean {
  return !inPerson && format !== Format.WINNERS_STAY;
}

/** The days are NaN while their field is empty. */
export function isLeague(draft: TournamentSettings): boolean {
  return suitsLeague(draft) && draft.roundDays !== 0;
}

/** Returns the change to another format. One that cannot be a league loses a league's long wait too. */
export function withFormat(draft: TournamentSettings, format: Format): Partial<TournamentSettings> {
  return isLeague(draft) && !suitsLeague({ ...draft, format }) ? { format, ...AS_EVENING } : { format };
}

interface Props {
  draft: TournamentSettings;
  /** It has not started. */
  early: boolean;
  set(part: Partial<TournamentSettings>): void;
}

export function LeagueChoice({ draft, early, set }: Props) {
  const { arranged: text } = pageWords();
  return (
    <>
      {early && suitsLeague(draft) && (
        <TickBox name="league" checked={isLeague(draft)} onChange={(on) => set(on ? AS_LEAGUE : AS_EVENING)}>
          {text.isLeague}
        </TickBox>
      )}
      {isLeague(draft) && (
        <NumberField
          name="roundDays"
          label={text.roundDays}
          min={1}
          max={30}
          value={draft.roundDays}
          onChange={(days) => set({ roundDays: days || Number.NaN })}
        />
      )}
    </>
  );
}
