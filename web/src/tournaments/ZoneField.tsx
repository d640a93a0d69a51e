import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { timeZone } from "../device/timeZone";
import { pageWords } from "../messages/language";
import { describeZone } from "./describe";

interface Props {
  label: ComponentChildren;
  value: string;
  onChange(zone: string): void;
}

/** Offers the zone that it starts with, the device's, and the usual ones. */
export function ZoneField({ label, value, onChange }: Props) {
  const [zones] = useState([...new Set([value, timeZone(), ...Object.keys(pageWords().organising.zones)])]);
  return (
    <label class="field">
      {label}
      <select name="timeZone" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {zones.filter(Boolean).map((zone) => (
          <option key={zone} value={zone}>
            {describeZone(zone)}
          </option>
        ))}
      </select>
    </label>
  );
}
