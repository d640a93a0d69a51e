import { useState } from "preact/hooks";
import type { GetRosterResponse } from "../gen/kozel/v1/roster_pb";
import { pageWords } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { MAX_AT_ONCE, rosters } from "./api";
import { BETWEEN_NAMES } from "./names";
import { alphabetically } from "./order";

interface Props {
  clubId: string;
  roster: GetRosterResponse;
  onChange(): void;
}

/** Offers to link the names that were typed in the club's older tournaments. */
export function LinkNames({ clubId, roster: { typedNames, unlinkedTournaments }, onChange }: Props) {
  const { roster: text } = pageWords();
  const [open, setOpen] = useState(false);
  const names = (known: boolean) =>
    alphabetically(
      typedNames.filter(({ person }) => !!person === known),
      ({ name }) => name,
    )
      .map(({ name }) => name)
      .join(BETWEEN_NAMES);
  async function link(): Promise<void> {
    while ((await rosters.linkTypedNames({ clubId })).left > 0);
    setOpen(false);
  }
  return (
    <>
      <div class="note with-action">
        <p>{text.unlinked(unlinkedTournaments)}</p>
        <button type="button" class="link" onClick={() => setOpen(true)}>
          {text.link}
        </button>
      </div>
      {open && (
        <Dialog title={text.linkTitle} onClose={() => setOpen(false)}>
          <Form action={text.link} onSubmit={() => link().finally(onChange)}>
            <p class="hint">{text.linkHint}</p>
            {names(false) && <p class="user-text">{text.willAdd(names(false))}</p>}
            {names(true) && <p class="user-text">{text.alreadyThere(names(true))}</p>}
            {typedNames.length >= MAX_AT_ONCE && <p class="hint">{text.onlyFirstShown}</p>}
          </Form>
        </Dialog>
      )}
    </>
  );
}
