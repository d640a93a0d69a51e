import { useState } from "preact/hooks";
import { type Entry, EntryState } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { Deeds } from "../site/Deeds";
import { Dialog } from "../site/Dialog";
import { Field, Form } from "../site/Form";
import type { Rewording } from "../site/Trouble";
import { type Evening, isLive } from "./event";
import { tellPair } from "./telling";

interface Props {
  evening: Evening;
  onClose(): void;
}

function rewording(): Rewording {
  const { organising: text, tournaments, clubs } = pageWords();
  return {
    NOT_FOUND: text.noSuchName,
    MEMBERS_ONLY: text.notMember,
    BAD_REQUEST: text.twoPlayers,
    BAD_NAME: clubs.badName,
    TOO_LATE: tournaments.tooLateToEnter,
  };
}

export function AddDialog({ evening, onClose }: Props) {
  const { organising: text, people } = pageWords();
  const { inPerson } = evening.settings;
  const add = (typed: (name: string) => string) => {
    const players = ["first", "second"]
      .map((field) => ({ name: typed(field).trim() }))
      .filter(({ name }) => name);
    return evening.organise({ case: "add", value: { name: typed("name"), players } }).then(onClose);
  };
  return (
    <Dialog title={text.add} onClose={onClose}>
      <Form action={text.add} rewording={rewording()} onSubmit={add}>
        <p class="hint">{inPerson ? text.addInPerson : text.addOnline}</p>
        <Field name="first" label={text.player(1)} required={!inPerson} maxLength={60} />
        <Field name="second" label={text.player(2)} required={!inPerson} maxLength={60} />
        {inPerson && <Field name="name" label={people.pairName} maxLength={60} />}
      </Form>
    </Dialog>
  );
}

export function EntryDialog({ evening, entry, onClose }: Props & { entry: Entry }) {
  const { organising: text, people } = pageWords();
  const [partner, setPartner] = useState<number>();
  const live = isLive(entry);
  const deed = (kind: "checkIn" | "admit" | "withdraw", warning?: string) => ({
    label: text[kind],
    warning,
    act: () => evening.organise({ case: kind, value: entry.number }).then(onClose),
  });
  const replace = (place: number) => text.replace(entry.pair?.players[place]?.name || text.player(place + 1));
  const substitute = (typed: (name: string) => string) =>
    evening
      .organise({
        case: "substitute",
        value: { entry: entry.number, partner, player: { name: typed("name").trim() } },
      })
      .then(onClose);
  return (
    <Dialog title={tellPair(entry.pair)} onClose={onClose}>
      {partner === undefined ? (
        <Deeds
          rewording={rewording()}
          deeds={[
            live && evening.tournament.checkInOpen && !entry.checkedIn && deed("checkIn"),
            entry.state !== EntryState.IN && deed("admit"),
            ...[0, 1].map((place) => live && { label: replace(place), act: () => setPartner(place) }),
            live && deed("withdraw", text.withdrawWarning),
          ]}
        />
      ) : (
        <Form action={replace(partner)} rewording={rewording()} onSubmit={substitute}>
          <Field
            name="name"
            label={evening.settings.inPerson ? text.substitute : people.theirName}
            required
            maxLength={60}
          />
        </Form>
      )}
    </Dialog>
  );
}
