import { useState } from "preact/hooks";
import type { RosterPerson } from "../gen/kozel/v1/roster_pb";
import { pageWords } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { LONGEST_NAME, MAX_AT_ONCE, rosters } from "./api";
import { BETWEEN_NAMES, keyOf, namesIn } from "./names";

const LONGEST_LIST = 20_000;

interface Props {
  clubId: string;
  people: RosterPerson[];
  onChange(): void;
  onClose(): void;
}

export function AddPeopleDialog({ clubId, people, onChange, onClose }: Props) {
  const { roster: text } = pageWords();
  const [pasted, setPasted] = useState("");
  const keys = new Set(
    people.flatMap(({ player, parts }) => [player, ...parts]).map((one) => keyOf(one?.name ?? "")),
  );
  const names = namesIn(pasted);
  const known = names.filter((name) => keys.has(keyOf(name)));
  const fresh = names.filter((name) => !known.includes(name));
  const tooLong = fresh.find((name) => [...name].length > LONGEST_NAME);
  async function add(): Promise<void> {
    for (let first = 0; first < fresh.length; first += MAX_AT_ONCE) {
      await rosters.addPeople({ clubId, names: fresh.slice(first, first + MAX_AT_ONCE) });
    }
    onClose();
  }
  return (
    <Dialog title={text.addPeople} onClose={onClose}>
      <Form
        action={fresh.length > 1 ? text.addCount(fresh.length) : text.add}
        disabled={fresh.length === 0 || !!tooLong}
        onSubmit={() => add().finally(onChange)}
      >
        <label class="field">
          <b>{text.names}</b>
          <textarea
            rows={6}
            maxLength={LONGEST_LIST}
            autocapitalize="words"
            value={pasted}
            onInput={(event) => setPasted(event.currentTarget.value)}
          />
          <small>{text.namesHint}</small>
        </label>
        {tooLong ? (
          <p class="note bad user-text">{text.tooLong(tooLong)}</p>
        ) : (
          fresh.length > 0 && <p class="user-text">{text.willAdd(fresh.join(BETWEEN_NAMES))}</p>
        )}
        {known.length > 0 && <p class="hint user-text">{text.alreadyThere(known.join(BETWEEN_NAMES))}</p>}
      </Form>
    </Dialog>
  );
}
