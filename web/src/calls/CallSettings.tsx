import type { MessageInitShape } from "@bufbuild/protobuf";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  CallKind,
  type ChangeCallSettingsRequestSchema,
  type CallSettings as Settings,
} from "../gen/kozel/v1/call_pb";
import { pageWords } from "../messages/language";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { Select } from "../ui/Select";
import { TickBox } from "../ui/TickBox";
import { calls } from "./api";
import "./CallSettings.css";

type Change = MessageInitShape<typeof ChangeCallSettingsRequestSchema>;
type Shown = Pick<Settings, "kindsOff" | "dailyCap"> & { quietHours?: typeof NIGHT };

const NIGHT = { fromHour: 23, untilHour: 8 };
const NEVER = { fromHour: 0, untilHour: 0 };
const HOURS = [...Array(24).keys()];
const CAPS = [3, 5, 10, 20, 50];

/** Which calls come, and when. Each change shows at once, and is taken back if it cannot be saved. */
export function CallSettings({ saved }: { saved: Settings }) {
  const { calls: text } = pageWords();
  const { fault, run } = useRequest();
  const [shown, setShown] = useState<Shown>(saved);
  const saving = useRef({ last: Promise.resolve(), count: 0, saved });
  useEffect(() => {
    saving.current.saved = saved;
    if (!saving.current.count) setShown(saved);
  }, [saved]);

  // Changes are sent one after another, so that the last tap wins.
  const save = (change: Change, expected: Partial<Shown>) => {
    const state = saving.current;
    const send = async () => {
      state.saved = (await calls.changeCallSettings(change)).settings ?? state.saved;
    };
    setShown({ ...shown, ...expected });
    state.count++;
    state.last = state.last.then(async () => {
      await run(send);
      if (--state.count === 0) setShown(state.saved);
    });
  };
  const { kindsOff, dailyCap, quietHours = NEVER } = shown;
  const setKind = (kind: CallKind, on: boolean) =>
    save(on ? { turnOn: [kind] } : { turnOff: [kind] }, {
      kindsOff: on ? kindsOff.filter((other) => other !== kind) : [...kindsOff, kind],
    });
  const setQuiet = (hours: typeof NIGHT) => save({ quietHours: hours }, { quietHours: hours });
  const { fromHour, untilHour } = quietHours;
  const hourField = (label: string, hour: number, other: number, set: (hour: number) => void) => (
    <label class="field">
      {label}
      <Select
        options={HOURS.filter((each) => each !== other).map((each) => [each, `${each}:00`.padStart(5, "0")])}
        value={hour}
        onChange={set}
      />
    </label>
  );

  return (
    <>
      <section class="card stack tight">
        <h2>{text.whatFor}</h2>
        {Object.entries(text.kinds).map(([name, label]) => {
          const kind = CallKind[name as keyof typeof text.kinds];
          return (
            <TickBox key={name} checked={!kindsOff.includes(kind)} onChange={(on) => setKind(kind, on)}>
              {label}
            </TickBox>
          );
        })}
      </section>
      <ErrorMessage fault={fault} />
      <section class="card stack">
        <h2>{text.howOften}</h2>
        <TickBox checked={fromHour !== untilHour} onChange={(on) => setQuiet(on ? NIGHT : NEVER)}>
          {text.quietHours}
        </TickBox>
        {fromHour !== untilHour && (
          <div class="quiet-hours">
            {hourField(text.from, fromHour, untilHour, (hour) => setQuiet({ fromHour: hour, untilHour }))}
            {hourField(text.until, untilHour, fromHour, (hour) => setQuiet({ fromHour, untilHour: hour }))}
          </div>
        )}
        <label class="field">
          {text.dailyCap}
          <Select
            options={[...new Set([...CAPS, dailyCap])].sort((a, b) => a - b).map((cap) => [cap, `${cap}`])}
            value={dailyCap}
            onChange={(cap) => save({ dailyCap: cap }, { dailyCap: cap })}
          />
        </label>
        <p class="hint">{text.askedFor}</p>
      </section>
    </>
  );
}
