import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { pageWords } from "../../messages/language";
import { Form } from "../../ui/Form";
import { OneOf } from "../../ui/OneOf";
import { usualStart } from "../chosenTime";
import { TimeForm } from "../TimeForm";

interface Props {
  action: string;
  /** The instant that it starts with. */
  from?: number;
  /** The last instant that may be chosen. */
  until?: number;
  /** With no time, the answer is "now". */
  onSubmit(startsAt?: { seconds: bigint }): Promise<unknown>;
  children?: ComponentChildren;
}

/** Asks when to play: at a time, or now. */
export function WhenForm({ action, from = usualStart(Date.now()), until, onSubmit, children }: Props) {
  const { arranged: text, meetings } = pageWords();
  const [isNow, setIsNow] = useState(false);
  return (
    <>
      <OneOf
        label={meetings.when}
        options={[
          [false, text.atATime],
          [true, text.rightNow],
        ]}
        chosen={isNow}
        onChoose={setIsNow}
      />
      {isNow ? (
        <Form action={action} onSubmit={() => onSubmit()}>
          <p class="hint">{text.nowHint}</p>
          {children}
        </Form>
      ) : (
        <TimeForm action={action} from={Math.min(from, until ?? from)} until={until} onSubmit={onSubmit}>
          {children}
        </TimeForm>
      )}
    </>
  );
}
