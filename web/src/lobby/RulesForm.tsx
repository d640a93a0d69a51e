import type { Preset } from "../gen/kozel/v1/lobby_pb";
import type { Clock, Rules } from "../gen/kozel/v1/rules_pb";
import { words } from "../messages/language";
import { changed, SETTINGS, type Setting, settingsOf, tellValue, type Value } from "./settings";

interface Props {
  rules: Rules;
  presets: readonly Preset[];
  onChange(rules: Rules): void;
}

export function RulesForm({ rules, presets, onChange }: Props) {
  const { settings } = words();
  const field = (setting: Setting) => {
    const offered = SETTINGS[setting];
    const label = settings.labels[setting];
    const set = (value: Value) => onChange(changed(rules, setting, value, presets));
    if (!Array.isArray(offered)) {
      return (
        <NumberField
          key={setting}
          name={setting}
          label={label}
          {...offered}
          value={Number(rules[setting])}
          onChange={set}
        />
      );
    }
    return (
      <label key={setting} class="field">
        {label}
        <select
          name={setting}
          value={`${rules[setting]}`}
          onChange={(event) => set(offered[event.currentTarget.selectedIndex] as Value)}
        >
          {offered.map((value) => (
            <option key={`${value}`} value={`${value}`}>
              {tellValue(setting, value, settings)}
            </option>
          ))}
        </select>
      </label>
    );
  };
  return <div class="fields">{settingsOf(rules).map(field)}</div>;
}

interface ClockProps {
  clock: Clock;
  running: boolean;
  onChange(clock: Clock, running: boolean): void;
}

export function ClockForm({ clock, running, onChange }: ClockProps) {
  const { settings } = words();
  return (
    <div class="fields">
      <label class="tick-box">
        <input type="checkbox" name="clock" checked={running} onChange={() => onChange(clock, !running)} />
        {settings.useClock}
      </label>
      {running && (
        <>
          <NumberField
            name="turnSeconds"
            label={settings.turnSeconds}
            min={5}
            max={600}
            value={clock.turnSeconds}
            onChange={(turnSeconds) => onChange({ ...clock, turnSeconds }, true)}
          />
          <NumberField
            name="reserveSeconds"
            label={settings.reserveSeconds}
            min={0}
            max={3600}
            value={clock.reserveSeconds}
            onChange={(reserveSeconds) => onChange({ ...clock, reserveSeconds }, true)}
          />
        </>
      )}
    </div>
  );
}

interface NumberProps {
  name: string;
  label: string;
  min: number;
  max: number;
  value: number;
  onChange(value: number): void;
}

function NumberField({ label, value, onChange, ...input }: NumberProps) {
  return (
    <label class="field number">
      {label}
      <input
        {...input}
        type="number"
        inputMode="numeric"
        required
        value={Number.isNaN(value) ? "" : value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}
