import { Format, Partners, type TournamentSettings } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { Select } from "../ui/Select";
import { MAX_PEOPLE, suitsPeopleAlone } from "./solo";

const CHOICES = ["UNSPECIFIED", "DRAWN", "CHANGING"] as const;

interface Props {
  draft: TournamentSettings;
  set(part: Partial<TournamentSettings>): void;
}

/** Whether people enter in pairs or alone, and how those alone get their partners. */
export function PartnersChoice({ draft, set }: Props) {
  const { solo: text } = pageWords();
  const forPeople = {
    format: suitsPeopleAlone(draft.format) ? draft.format : Format.SWISS,
    maxPairs: Math.max(4, Math.min(draft.maxPairs, MAX_PEOPLE)),
  };
  return (
    <Select
      aria-label={text.partners}
      options={CHOICES.map((name) => [Partners[name], text.choices[name]])}
      value={draft.partners}
      onChange={(partners) => set(partners ? { partners, ...forPeople } : { partners })}
    />
  );
}
