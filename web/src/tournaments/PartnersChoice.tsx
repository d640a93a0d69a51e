import { Format, Partners, type TournamentSettings } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { OneOf } from "../ui/OneOf";
import { MAX_PEOPLE, suitsPeopleAlone } from "./solo";
import { withLineWords } from "./winnersStay/wording";

const CHOICES = ["UNSPECIFIED", "DRAWN", "CHANGING"] as const;

interface Props {
  draft: TournamentSettings;
  set(part: Partial<TournamentSettings>): void;
}

/** Whether people enter in pairs or alone, and how those alone get their partners. */
export function PartnersChoice({ draft, set }: Props) {
  const { solo: text } = withLineWords(pageWords(), draft);
  const forPeople = {
    format: suitsPeopleAlone(draft.format) ? draft.format : Format.SWISS,
    maxPairs: Math.max(4, Math.min(draft.maxPairs, MAX_PEOPLE)),
  };
  return (
    <div class="field">
      <b>{text.partners}</b>
      <OneOf
        label={text.partners}
        options={CHOICES.map((name) => [Partners[name], text.choices[name].name, text.choices[name].detail])}
        chosen={draft.partners}
        onChoose={(partners) => set(partners ? { partners, ...forPeople } : { partners })}
      />
    </div>
  );
}
