interface Props {
  name: string;
  label: string;
  min: number;
  max: number;
  /** NaN while the field is empty. */
  value: number;
  /** Says what an empty field means. Without it, a number is required. */
  placeholder?: string;
  autofocus?: boolean;
  onChange(value: number): void;
}

export function NumberField({ label, value, onChange, ...input }: Props) {
  return (
    <label class="field number">
      {label}
      <input
        {...input}
        type="number"
        inputMode="numeric"
        required={input.placeholder === undefined}
        value={Number.isNaN(value) ? "" : value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}
