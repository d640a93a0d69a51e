import { Format, Partners, type TournamentSettings } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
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
    <select
      aria-label={text.partners}
      value={draft.partners}
      onChange={({ currentTarget: { value } }) => {
        const partners = Number(value);
        set(partners ? { partners, ...forPeople } : { partners });
      }}
    >
      {CHOICES.map((name) => (
        <option key={name} value={Partners[name]}>
          {text.choices[name]}
        </option>
      ))}
    </select>
  );
}
