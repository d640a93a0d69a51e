import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { instantAt } from "../device/days";
import { clockTime, dayOf } from "../device/localTime";
import { pageWords } from "../messages/language";
import { Form } from "../ui/Form";
import { Select } from "../ui/Select";
import { capitalised, describeDay } from "./when";
import "./TimeForm.css";

const DAYS_AHEAD = 14;
// A time input would follow the device and not the page, and might hide its "PM".
const everyNth = (step: number, end: number) =>
  Array.from({ length: end / step }, (_, index) => `${index * step}`.padStart(2, "0"));
const [HOURS, MINUTES] = [everyNth(1, 24), everyNth(5, 60)];

interface Props {
  action: string;
  /** The instant that it starts with. */
  from: number;
  /** Days after this instant are not offered. */
  until?: number;
  daysAhead?: number;
  onSubmit(startsAt: { seconds: bigint }): Promise<unknown>;
  children?: ComponentChildren;
}

/** Asks for a day and a time on the reader's clock. */
export function TimeForm({
  action,
  from,
  until = Infinity,
  daysAhead = DAYS_AHEAD,
  onSubmit,
  children,
}: Props) {
  const { meetings: text } = pageWords();
  const [day, setDay] = useState(dayOf(from));
  const [time, setTime] = useState(clockTime(from));
  const days = Array.from({ length: daysAhead }, (_, ahead) => dayOf(Date.now()) + ahead).filter(
    (one) => until === Infinity || one <= dayOf(until),
  );
  return (
    <Form action={action} onSubmit={() => onSubmit({ seconds: BigInt(instantAt(day, time) / 1000) })}>
      <div class="stack">
        <label class="field">
          <b>{text.day}</b>
          <Select
            name="day"
            options={[...new Set([...days, day])].map((one) => [one, capitalised(describeDay(one))])}
            value={day}
            onChange={setDay}
          />
        </label>
        <ClockField value={time} onChange={setTime} />
      </div>
      {children}
    </Form>
  );
}

/** Asks for a time of day, such as "19:00". */
export function ClockField({ value, onChange }: { value: string; onChange(time: string): void }) {
  const { meetings: text } = pageWords();
  const [hour, minutes] = [value.slice(0, 2), value.slice(3)];
  return (
    <div class="field">
      <b>{text.time}</b>
      <div class="hour-and-minutes">
        <Select
          aria-label={text.hour}
          options={optionsOf(HOURS, hour)}
          value={hour}
          onChange={(to) => onChange(`${to}:${minutes}`)}
        />
        :
        <Select
          aria-label={text.minutes}
          options={optionsOf(MINUTES, minutes)}
          value={minutes}
          onChange={(to) => onChange(`${hour}:${to}`)}
        />
      </div>
    </div>
  );
}

/** The usual values, and the present one if it is not among them. */
function optionsOf(usual: string[], present: string): [string, string][] {
  return [...new Set([...usual, present])].sort().map((digits) => [digits, digits]);
}
