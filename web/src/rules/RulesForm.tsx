import { changed, SETTINGS, type Setting, settingsOf, type Value } from "../game/settings";
import type { Preset } from "../gen/kozel/v1/lobby_pb";
import type { Clock, Rules } from "../gen/kozel/v1/rules_pb";
import { words } from "../messages/language";
import { NumberField } from "../ui/NumberField";
import { TickBox } from "../ui/TickBox";
import { describeValue } from "./describe";

interface Props {
  rules: Rules;
  presets: readonly Preset[];
  /** Settings that are not to be chosen here. */
  fixed?: Setting[];
  onChange(rules: Rules): void;
}

export function RulesForm({ rules, presets, fixed = [], onChange }: Props) {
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
              {describeValue(setting, value, settings)}
            </option>
          ))}
        </select>
      </label>
    );
  };
  return (
    <div class="fields">
      {settingsOf(rules)
        .filter((setting) => !fixed.includes(setting))
        .map(field)}
    </div>
  );
}

/** A clock that is switched off keeps its numbers, in case it is switched on again. */
export interface ClockChoice {
  clock: Clock;
  running: boolean;
}

export function clockChoiceOf(clock: Clock | undefined, usual: Clock | undefined): ClockChoice {
  const running = !clock || clock.turnSeconds > 0;
  return { clock: ((running && clock) || usual) as Clock, running };
}

interface ClockProps extends ClockChoice {
  onChange(choice: ClockChoice): void;
}

export function ClockForm({ clock, running, onChange }: ClockProps) {
  const { settings } = words();
  return (
    <div class="fields">
      <TickBox name="clock" checked={running} onChange={(on) => onChange({ clock, running: on })}>
        {settings.useClock}
      </TickBox>
      {running && (
        <>
          <NumberField
            name="turnSeconds"
            label={settings.turnSeconds}
            min={5}
            max={600}
            value={clock.turnSeconds}
            onChange={(turnSeconds) => onChange({ clock: { ...clock, turnSeconds }, running })}
          />
          <NumberField
            name="reserveSeconds"
            label={settings.reserveSeconds}
            min={0}
            max={3600}
            value={clock.reserveSeconds}
            onChange={(reserveSeconds) => onChange({ clock: { ...clock, reserveSeconds }, running })}
          />
        </>
      )}
    </div>
  );
}
