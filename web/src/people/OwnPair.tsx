import { useState } from "preact/hooks";
import type { Pair } from "../gen/kozel/v1/player_pb";
import { pageWords } from "../messages/language";
import { people } from "../net/api";
import { hint } from "../net/listening";
import { useRequest } from "../net/request";
import { Confirm, Dialog } from "../site/Dialog";
import { Field, Form } from "../site/Form";
import { Trouble } from "../site/Trouble";

/** What either partner can do to their pair. */
export function OwnPair({ pair }: { pair: Pair }) {
  const { people: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const [asking, setAsking] = useState<"rename" | "leave">();
  const close = () => setAsking(undefined);
  const rename = async (typed: (name: string) => string) => {
    await people.renamePair({ pairId: pair.id, name: typed("name").trim() });
    hint();
    close();
  };
  return (
    <>
      <div class="buttons wrapping">
        <button type="button" class="button" onClick={() => setAsking("rename")}>
          {text.rename}
        </button>
        <button type="button" class="button" disabled={busy} onClick={() => setAsking("leave")}>
          {text.leavePair}
        </button>
      </div>
      <Trouble fault={fault} />
      {asking === "rename" && (
        <Dialog title={text.rename} onClose={close}>
          <Form action={text.save} rewording={{ PHRASES_ONLY: text.noNamingNow }} onSubmit={rename}>
            <Field name="name" label={text.pairName} defaultValue={pair.name} maxLength={24} />
          </Form>
        </Dialog>
      )}
      {asking === "leave" && (
        <Confirm
          action={text.leavePair}
          warning={text.leaveWarning}
          onConfirm={() => run(() => people.leavePair({ pairId: pair.id }).then(hint))}
          onClose={close}
        />
      )}
    </>
  );
}
