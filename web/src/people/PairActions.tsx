import { useState } from "preact/hooks";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { Pair } from "../gen/kozel/v1/player_pb";
import { pageWords } from "../messages/language";
import { people } from "../net/api";
import { faultOf } from "../net/connect";
import { invalidate } from "../net/topics";
import { pairName } from "../players/names";
import { Confirm, Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import type { Typed } from "../ui/Form";
import { Field, Form } from "../ui/Form";
import { useRequest } from "../ui/request";

/** The buttons to rename a pair and to leave it. */
export function PairActions({ pair }: { pair: Pair }) {
  const { people: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const [asking, setAsking] = useState<"rename" | "leave">();
  const close = () => setAsking(undefined);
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
      <ErrorMessage fault={fault} />
      {asking === "rename" && <Rename pair={pair} onClose={close} />}
      {asking === "leave" && (
        <Confirm
          action={text.leavePair}
          warning={text.leaveWarning}
          onConfirm={() =>
            run(() => people.leavePair({ pairId: pair.id }).then(() => invalidate("people", "inbox")))
          }
          onClose={close}
        />
      )}
    </>
  );
}

function Rename({ pair, onClose }: { pair: Pair; onClose(): void }) {
  const { people: text } = pageWords();
  const [first] = useState(pair.name);
  // The name that the reader knows to be stored: the first, or the one that a refusal has shown them.
  const [oldName, setOldName] = useState(first);
  const rename = async (typed: Typed) => {
    const pairId = pair.id;
    try {
      await people.renamePair({ pairId, name: typed("name").trim(), oldName });
    } catch (thrown) {
      if (faultOf(thrown).code === ErrorCode.STALE)
        setOldName((await people.getPair({ pairId })).pair?.name ?? "");
      throw thrown;
    } finally {
      invalidate("people");
    }
    onClose();
  };
  return (
    <Dialog title={text.rename} onClose={onClose}>
      <Form action={text.save} errorTexts={{ PHRASES_ONLY: text.noNamingNow }} onSubmit={rename}>
        <Field name="name" label={text.pairName} defaultValue={first} maxLength={24} />
        {oldName !== first && <p>{text.calledNow(pairName({ ...pair, name: oldName }))}</p>}
      </Form>
    </Dialog>
  );
}
