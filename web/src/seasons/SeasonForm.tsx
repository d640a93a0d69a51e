import { create } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { isoDate } from "../device/days";
import { dayOf } from "../device/localTime";
import { timeZone } from "../device/timeZone";
import { type Season, type SeasonSettings, SeasonSettingsSchema } from "../gen/kozel/v1/season_pb";
import { pageWords, words } from "../messages/language";
import { withRequestId } from "../net/requestId";
import { Dialog } from "../ui/Dialog";
import { useEditConflict } from "../ui/editConflict";
import { Fold } from "../ui/Fold";
import { Field, Form } from "../ui/Form";
import { NumberField } from "../ui/NumberField";
import { goTo } from "../ui/navigation";
import { seasons } from "./api";
import { DEFAULT_POINTS, nextDays, parsePoints } from "./draft";

/** A new season starts with the last one's way of counting. */
export function NewSeason({
  clubId,
  last,
  onClose,
}: {
  clubId: string;
  last?: SeasonSettings;
  onClose(): void;
}) {
  const { seasons: text } = pageWords();
  const days = nextDays(isoDate(dayOf(Date.now())), last);
  const name = text.defaultName(Number(days.lastDay.slice(0, 4)));
  const given = create(SeasonSettingsSchema, {
    ...days,
    name: last?.name === name ? "" : name,
    timeZone: last?.timeZone || timeZone(),
    points: last?.points ?? DEFAULT_POINTS,
    bestOf: last?.bestOf,
  });
  const start = async (settings: SeasonSettings) => {
    const { seasonId } = await withRequestId(seasons.createSeason, { clubId, settings });
    goTo(`/seasons/${seasonId}`);
  };
  return (
    <Dialog title={last ? text.startNext : text.start} onClose={onClose}>
      <SeasonForm given={given} action={text.start} onSubmit={start} />
    </Dialog>
  );
}

export function EditSeason({
  season,
  onChange,
  onClose,
}: {
  season: Season;
  onChange(): void;
  onClose(): void;
}) {
  const { seasons: text, people } = pageWords();
  const seasonId = season.id;
  const { seen, key, catchConflict, notice } = useEditConflict(
    season.settings as SeasonSettings,
    async () => (await seasons.getSeason({ seasonId })).season?.settings,
  );
  const save = (value: SeasonSettings) =>
    catchConflict(
      seasons
        .editSeason({ seasonId, change: { case: "settings", value }, seen })
        .then(onClose)
        .finally(onChange),
    );
  return (
    <Dialog title={text.edit} onClose={onClose}>
      {notice}
      <SeasonForm key={key} given={seen} action={people.save} onSubmit={save} />
    </Dialog>
  );
}

interface Props {
  given: SeasonSettings;
  action: string;
  onSubmit(settings: SeasonSettings): Promise<unknown>;
}

function SeasonForm({ given, action, onSubmit }: Props) {
  const { seasons: text, clubs } = pageWords();
  const [draft, setDraft] = useState(given);
  const [points, setPoints] = useState(given.points.join(" "));
  const day = (name: "firstDay" | "lastDay") => (
    <label class="field">
      <b>{text[name]}</b>
      <input
        type="date"
        name={name}
        required
        max="9999-12-31"
        value={draft[name]}
        onInput={(event) => setDraft({ ...draft, [name]: event.currentTarget.value })}
      />
    </label>
  );
  const typePoints = (field: HTMLTextAreaElement) => {
    field.setCustomValidity(
      parsePoints(field.value) ? "" : (words().reasons.season_points ?? text.pointsLabel),
    );
    setPoints(field.value);
  };
  return (
    <Form
      action={action}
      errorTexts={{ BAD_NAME: clubs.badName }}
      onSubmit={(typed) => onSubmit({ ...draft, name: typed("name"), points: parsePoints(points) ?? [] })}
    >
      <Field name="name" label={text.name} required maxLength={60} defaultValue={given.name} />
      {day("firstDay")}
      {day("lastDay")}
      <p class="hint">{text.datesHint}</p>
      <NumberField
        name="bestOf"
        label={text.bestField}
        min={1}
        max={1000}
        placeholder={text.all}
        value={draft.bestOf || Number.NaN}
        onChange={(best) => setDraft({ ...draft, bestOf: best || 0 })}
      />
      <Fold title={text.pointsField}>
        <label class="field">
          {text.pointsLabel}
          <textarea
            name="points"
            rows={2}
            maxLength={1000}
            value={points}
            onInput={(event) => typePoints(event.currentTarget)}
          />
          <small>{text.pointsHint}</small>
        </label>
      </Fold>
    </Form>
  );
}
