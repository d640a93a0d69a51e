import { useState } from "preact/hooks";
import { dayNumber, isoDate } from "../device/days";
import type { ClubEvening, EveningSettings, EveningWeek } from "../gen/kozel/v1/club_evening_pb";
import { ClockField } from "../meetings/TimeForm";
import { capitalised } from "../meetings/when";
import { pageWords } from "../messages/language";
import { retryBriefly } from "../net/retry";
import { ActionList } from "../ui/ActionList";
import { Dialog } from "../ui/Dialog";
import { useEditConflict } from "../ui/editConflict";
import { Form } from "../ui/Form";
import { Select } from "../ui/Select";
import { evenings } from "./api";
import { describeDayOf } from "./describe";
import { EveningForm } from "./EveningForm";

const MOST_DAYS_MOVED = 6;

interface Props {
  evening: ClubEvening;
  week: EveningWeek;
  onChange(): void;
}

/** What an officer can do to the week on show, and to the evening as a whole. */
export function OfficerActions({ evening, week, onChange }: Props) {
  const { evenings: text } = pageWords();
  const [shown, setShown] = useState<"move" | "settings">();
  const { clubId } = evening;
  const close = () => setShown(undefined);
  const change = (to: { skipped?: boolean; localStart?: string }) =>
    retryBriefly(() => evenings.changeEveningWeek({ clubId, week: week.week, ...to }))
      .then(close)
      .finally(onChange);
  const withTournament = (warning: string, has: boolean) =>
    has ? `${warning} ${text.tournamentGoes}` : warning;
  return (
    <section class="stack tight">
      <h2>{text.forOfficers}</h2>
      <ActionList
        actions={[
          week.skipped && {
            label: text.unskip,
            act: () => change({ localStart: week.moved ? week.localStart : "" }),
          },
          !week.skipped && { label: text.move, act: () => setShown("move") },
          !week.skipped && {
            label: text.skip,
            warning: withTournament(text.skipWarning, !!week.tournamentId),
            act: () => change({ skipped: true }),
          },
          { label: text.change, act: () => setShown("settings") },
          {
            label: text.stop,
            warning: withTournament(
              text.stopWarning,
              evening.weeks.some(({ tournamentId }) => tournamentId),
            ),
            act: () => retryBriefly(() => evenings.setClubEvening({ clubId })).finally(onChange),
          },
        ]}
      />
      {shown === "move" && (
        <Dialog title={text.move} onClose={close}>
          <MoveForm evening={evening} week={week} onSubmit={(localStart) => change({ localStart })} />
        </Dialog>
      )}
      {shown === "settings" && (
        <Dialog title={text.change} onClose={close}>
          <EditEvening
            evening={evening}
            onSaved={() => {
              close();
              onChange();
            }}
          />
        </Dialog>
      )}
    </section>
  );
}

export function EditEvening({
  evening: { clubId, settings, weeks },
  onSaved,
}: {
  evening: ClubEvening;
  onSaved(): void;
}) {
  const { seen, key, catchConflict, notice } = useEditConflict<EveningSettings | undefined>(
    settings,
    async () => (await evenings.getClubEvening({ clubId })).evening?.settings,
  );
  const save = (settings: EveningSettings) =>
    catchConflict(
      retryBriefly(() => evenings.setClubEvening({ clubId, settings, seen: seen ?? {} })).then(onSaved),
    );
  return (
    <>
      {notice}
      <EveningForm
        key={key}
        given={seen}
        hasTournament={weeks.some(({ tournamentId }) => tournamentId)}
        onSubmit={save}
      />
    </>
  );
}

function MoveForm({
  evening: { today, settings },
  week,
  onSubmit,
}: Omit<Props, "onChange"> & { onSubmit(localStart: string): Promise<unknown> }) {
  const { evenings: text, meetings, people } = pageWords();
  const [day, setDay] = useState(week.localStart.slice(0, 10));
  const [time, setTime] = useState(week.localStart.slice(-5));
  const first = dayNumber(week.week) + (settings?.weekday ?? 1) - 1 - MOST_DAYS_MOVED;
  const days = Array.from({ length: 2 * MOST_DAYS_MOVED + 1 }, (_, index) => isoDate(first + index)).filter(
    (one) => one >= today,
  );
  return (
    <Form action={people.save} onSubmit={() => onSubmit(`${day}T${time}`)}>
      <label class="field">
        <b>{meetings.day}</b>
        <Select
          name="day"
          options={[...new Set([...days, day])].map((one) => [one, capitalised(describeDayOf(one, today))])}
          value={day}
          onChange={setDay}
        />
      </label>
      <ClockField value={time} onChange={setTime} />
      <p class="hint">{text.moveHint}</p>
    </Form>
  );
}
