import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { ErrorTexts } from "../messages/faults";
import { ErrorMessage } from "./ErrorMessage";
import { useRequest } from "./request";
import "./Form.css";

/** Returns the value of the form's field with that name. */
export type Typed = (name: string) => string;

interface Props {
  action: string;
  danger?: boolean;
  errorTexts?: ErrorTexts;
  /** Keeps the button in sight on a page, as it always is in a dialog. */
  long?: boolean;
  onSubmit(typed: Typed): Promise<unknown>;
  disabled?: boolean;
  children?: ComponentChildren;
}

/** A form with one submit button, which shows the error if submitting fails. */
export function Form({ action, danger, long, errorTexts, onSubmit, disabled, children }: Props) {
  const { busy, fault, run } = useRequest();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    void run(() => onSubmit((name) => `${fields.get(name) ?? ""}`));
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      <div class={long ? "stack form-action long-form" : "stack form-action"}>
        <ErrorMessage fault={fault} errorTexts={errorTexts} />
        <button type="submit" class={danger ? "button danger" : "button primary"} disabled={busy || disabled}>
          {action}
        </button>
      </div>
    </form>
  );
}

interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  required?: boolean;
  minLength?: number;
  maxLength: number;
  defaultValue?: string;
  autocomplete?: "username" | "current-password" | "new-password" | "off";
  /** The id of a `datalist` of suggestions. */
  list?: string;
  secret?: boolean;
  /** Turns off a phone's capitals and spelling corrections. */
  literal?: boolean;
}

export function Field({ label, hint, secret, literal, autocomplete = "off", ...input }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...input}
        {...(secret ? { type: "password" as const } : { type: "text" as const })}
        {...(literal && { autocapitalize: "none" as const, spellcheck: false })}
        id={id}
        autocomplete={autocomplete}
        aria-describedby={hint && `${id}-hint`}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface TextProps {
  name: string;
  label: string;
  required?: boolean;
  maxLength: number;
  defaultValue?: string;
}

export function LongField({ label, ...input }: TextProps) {
  return (
    <label class="field">
      <b>{label}</b>
      <textarea {...input} rows={3} />
    </label>
  );
}
