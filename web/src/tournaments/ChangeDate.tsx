import { useState } from "preact/hooks";
import { pageWords } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { dateOf } from "./describe";
import type { TournamentModel } from "./model";

/** Gives an in-person tournament that is typed in afterwards its true date. */
export function ChangeDate({ model }: { model: TournamentModel }) {
  const { evenings: text, people } = pageWords();
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  if (!model.isOrganiser || !model.settings.inPerson) return null;
  return (
    <>
      <button type="button" class="link" onClick={() => setOpen(true)}>
        {text.changeDate}
      </button>
      {open && (
        <Dialog title={text.changeDate} onClose={close}>
          <Form
            action={people.save}
            onSubmit={(typed) => model.organise({ case: "heldOn", value: typed("date") }, { onDone: close })}
          >
            <label class="field">
              {text.playedOn}
              <input type="date" name="date" required defaultValue={dateOf(model.tournament)} />
            </label>
          </Form>
        </Dialog>
      )}
    </>
  );
}
