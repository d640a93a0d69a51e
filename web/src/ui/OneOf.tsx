import "./OneOf.css";

interface Props<T> {
  label: string;
  options: [value: T, name: string, detail?: string][];
  chosen: T;

  onChoose(value: T): void;
}

/** A row of large toggle buttons, of which one is pressed. */
export function OneOf<T>({ label, options, chosen, onChoose }: Props<T>) {
  return (
    <fieldset class="one-of" aria-label={label}>
      {options.map(([value, name, detail]) => (
        <button key={name} type="button" aria-pressed={value === chosen} onClick={() => onChoose(value)}>
          <b>{name}</b>
          {detail && <small>{detail}</small>}
        </button>
      ))}
    </fieldset>
  );
}
