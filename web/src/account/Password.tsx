import { useState } from "preact/hooks";
import { pageWords } from "../messages/language";
import { Field } from "../ui/Form";
import { TickBox } from "../ui/TickBox";

interface Props {
  name?: string;
  label?: string;
  /** It is being chosen, not recalled. */
  fresh?: boolean;
}

/** It can be shown, which on a phone catches more slips than typing it twice. */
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
