import { create } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { timeZone } from "../device/timeZone";
import { type EveningSettings, EveningSettingsSchema } from "../gen/kozel/v1/club_evening_pb";
import { ClockField } from "../meetings/TimeForm";
import { pageWords } from "../messages/language";
import { ZoneField } from "../tournaments/ZoneField";
import { Field, Form } from "../ui/Form";
import { OneOf } from "../ui/OneOf";
import { Select } from "../ui/Select";

const THURSDAY = 4;

interface Props {
  given?: EveningSettings;
  /** Whether a coming week has its tournament. */
  hasTournament: boolean;
  onSubmit(settings: EveningSettings): Promise<unknown>;
}

export function EveningForm({ given, hasTournament, onSubmit }: Props) {
  const { evenings: text, organising, tournaments, clubs, people } = pageWords();
  const [draft, setDraft] = useState(
    given ??
      create(EveningSettingsSchema, {
        name: text.usualName,
        weekday: THURSDAY,
        localTime: "19:00",
        timeZone: timeZone() || "Asia/Almaty",
        inPerson: true,
      }),
  );
  const set = (part: Partial<EveningSettings>) => setDraft({ ...draft, ...part });
  return (
    <Form
      action={people.save}
      long
      errorTexts={{ BAD_NAME: clubs.badName }}
      onSubmit={(typed) =>
        onSubmit({ ...draft, name: typed("name"), place: draft.inPerson ? typed("place") : "" })
      }
    >
      <label class="field">
        <b>{pageWords().meetings.day}</b>
        <Select
          name="weekday"
          options={text.every.map((day, index) => [index + 1, day])}
          value={draft.weekday}
          onChange={(weekday) => set({ weekday })}
        />
      </label>
      <ClockField value={draft.localTime} onChange={(localTime) => set({ localTime })} />
      <ZoneField
        label={<b>{organising.zone}</b>}
        value={draft.timeZone}
        onChange={(zone) => set({ timeZone: zone })}
      />
      <OneOf
        label={organising.where}
        options={[
          [true, tournaments.inPerson],
          [false, tournaments.online],
        ]}
        chosen={draft.inPerson}
        onChoose={(inPerson) => set({ inPerson })}
      />
      {hasTournament && draft.inPerson !== given?.inPerson && <p class="note">{text.tournamentGoes}</p>}
      <div hidden={!draft.inPerson}>
        <Field
          name="place"
          label={text.place}
          hint={text.placeHint}
          maxLength={60}
          defaultValue={draft.place}
        />
      </div>
      <Field name="name" label={text.name} required maxLength={60} defaultValue={draft.name} />
    </Form>
  );
}
