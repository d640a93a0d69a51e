import { useState } from "preact/hooks";
import { pageWords } from "../messages/language";
import { Field } from "../ui/Form";
import { TickBox } from "../ui/TickBox";

interface Props {
  name?: string;
  label?: string;
  /** True for a new password. */
  fresh?: boolean;
}

/** A password field that can be unmasked, which on a phone catches more slips than typing it twice. */
export function Password({ name = "password", label, fresh }: Props) {
  const { account } = pageWords();
  const [shown, setShown] = useState(false);
  return (
    <div>
      <Field
        name={name}
        label={label ?? account.password}
        hint={fresh ? account.passwordHint : undefined}
        autocomplete={fresh ? "new-password" : "current-password"}
        required
        minLength={fresh ? 8 : undefined}
        maxLength={128}
        secret={!shown}
        literal
      />
      <TickBox checked={shown} onChange={setShown}>
        {account.showPassword}
      </TickBox>
    </div>
  );
}
