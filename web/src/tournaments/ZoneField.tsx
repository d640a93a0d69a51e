import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { timeZone } from "../device/timeZone";
import { pageWords } from "../messages/language";
import { Select } from "../ui/Select";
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
      <Select
        name="timeZone"
        options={zones.filter(Boolean).map((zone) => [zone, describeZone(zone)])}
        value={value}
        onChange={onChange}
      />
    </label>
  );
}
