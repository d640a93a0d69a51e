import type { ComponentChildren } from "preact";

interface Props {
  name?: string;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}

export function TickBox({ onChange, children, ...input }: Props) {
  return (
    <label class="tick-box">
      <input {...input} type="checkbox" onChange={() => onChange(!input.checked)} />
      {children}
    </label>
  );
}
