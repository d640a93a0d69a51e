interface Props<T> {
  name?: string;
  "aria-label"?: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange(value: NoInfer<T>): void;
}

/** A drop-down list whose values keep their type. */
export function Select<T extends string | number>({ options, onChange, ...select }: Props<T>) {
  const choose = (option?: (typeof options)[number]) => option && onChange(option[0]);
  return (
    <select {...select} onChange={(event) => choose(options[event.currentTarget.selectedIndex])}>
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}
