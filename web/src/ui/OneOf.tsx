import "./OneOf.css";

interface Props<T> {
  label: string;
  options: [value: T, name: string, detail?: string][];
  chosen: T;
  /** Two to a row on a phone, for more options than fit in one. */
  wrapped?: boolean;
  onChoose(value: T): void;
}

/** A row of large toggle buttons, of which one is pressed. */
export function OneOf<T>({ label, options, chosen, wrapped, onChoose }: Props<T>) {
  return (
    <fieldset class={wrapped ? "one-of wrapped" : "one-of"} aria-label={label}>
      {options.map(([value, name, detail]) => (
        <button key={name} type="button" aria-pressed={value === chosen} onClick={() => onChoose(value)}>
          <b>{name}</b>
          {detail && <small>{detail}</small>}
        </button>
      ))}
    </fieldset>
  );
}
