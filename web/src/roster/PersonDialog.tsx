import { useState } from "preact/hooks";
import type { Player } from "../gen/kozel/v1/player_pb";
import type { GetRosterResponse, RosterPerson } from "../gen/kozel/v1/roster_pb";
import { pageWords } from "../messages/language";
import { myId } from "../net/session";
import { ActionList } from "../ui/ActionList";
import { Dialog } from "../ui/Dialog";
import { Field, Form } from "../ui/Form";
import { goTo } from "../ui/navigation";
import { LONGEST_NAME, rosters } from "./api";
import { describePerson, idOf, nameOf, PersonList } from "./PersonList";
import { useSameEvening } from "./sameEvening";

interface Props {
  person: RosterPerson;
  roster: GetRosterResponse;
  officer: boolean;
  onChange(): void;
  onClose(): void;
}

export function PersonDialog({ person, roster, officer, onChange, onClose }: Props) {
  const { roster: text, people: general, clubs } = pageWords();
  const [form, setForm] = useState<"rename" | "claim" | "merge">();
  const [otherId, setOtherId] = useState<string>();
  const [personId, name, accountId] = [idOf(person), nameOf(person), person.player?.id];
  const finish = (request: Promise<unknown>) => request.then(onClose).finally(onChange);
  const others = roster.people.filter((one) => one !== person && !(accountId && one.player?.id));
  const other = others.find((one) => idOf(one) === otherId);
  const own = roster.people.find(({ player }) => player?.id === myId.value);
  const isClaimed = roster.claims.some(
    (claim) => !claim.declined && claim.claimant?.id === myId.value && claim.person?.personId === personId,
  );
  // An officer needs nobody's consent.
  const claim = () => {
    if (!officer || !own) return setForm("claim");
    setOtherId(idOf(own));
    setForm("merge");
  };
  // The dialog stays to say that it is sent, since the page says so far above a long list.
  const ask = () =>
    rosters
      .claimPerson({ personId })
      .then(() => setForm(undefined))
      .finally(onChange);
  const separate = (part: Player, place: number) => {
    const label = part.id ? text.unclaim(person.accountName) : text.unmerge(part.name);
    const isNamesake = person.parts.some((one, index) => index < place && one.name === part.name);
    return (
      (officer || part.id === myId.value) && {
        label: isNamesake ? `${label} (${place + 1})` : label,
        warning: text.separateWarning(part.name, name),
        act: () => finish(rosters.separatePerson({ personId: part.personId })),
      }
    );
  };
  const remove = {
    label: text.remove,
    warning: [
      text.removeWarning,
      accountId && text.accountStays,
      roster.unlinkedTournaments > 0 && text.otherSpellings,
    ]
      .filter(Boolean)
      .join(" "),
    act: () => finish(rosters.removePerson({ personId })),
  };
  return (
    <Dialog title={name} onClose={onClose}>
      {!form && (
        <>
          {describePerson(person) && <p class="hint">{describePerson(person)}</p>}
          {isClaimed && <p class="note">{text.youClaimed(name)}</p>}
          <ActionList
            actions={[
              !accountId && !isClaimed && { label: text.thisIsMe, act: claim },
              !!accountId && { label: text.profile, act: () => goTo(`/players/${accountId}`) },
              officer && { label: text.rename, act: () => setForm("rename") },
              officer && others.length > 0 && { label: text.mergeWith, act: () => setForm("merge") },
              ...person.parts.map(separate),
              officer && !person.isMember && remove,
            ]}
          />
        </>
      )}
      {form === "rename" && (
        <Form
          action={general.save}
          errorTexts={{ BAD_NAME: clubs.badName }}
          onSubmit={(typed) => finish(rosters.renamePerson({ personId, name: typed("name") }))}
        >
          <Field
            name="name"
            label={text.name}
            hint={text.renameHint}
            required
            maxLength={LONGEST_NAME}
            defaultValue={name}
          />
        </Form>
      )}
      {form === "claim" && (
        <Form action={text.askOfficers} onSubmit={ask}>
          <p>{text.claimHint}</p>
        </Form>
      )}
      {form === "merge" &&
        (other ? (
          <Merge key={otherId} two={[person, other]} finish={finish} />
        ) : (
          <>
            <p>{text.whoIsTheSame}</p>
            <PersonList people={others} onChoose={(one) => setOtherId(idOf(one))} />
          </>
        ))}
    </Dialog>
  );
}

interface MergeProps {
  two: [RosterPerson, RosterPerson];
  finish(request: Promise<unknown>): Promise<unknown>;
}

function Merge({ two: [one, other], finish }: MergeProps) {
  const { roster: text } = pageWords();
  // The default is the club's own name for somebody, rather than their account's.
  const [keepsFirst, setKeepsFirst] = useState(nameOf(one) !== one.accountName);
  const { warned, warning, send } = useSameEvening();
  const [keepPersonId, otherPersonId] = (keepsFirst ? [one, other] : [other, one]).map(idOf);
  const merge = () =>
    send((despiteSameEvening) =>
      finish(rosters.mergePeople({ keepPersonId, otherPersonId, despiteSameEvening })),
    );
  return (
    <Form action={warned ? text.mergeAnyway : text.merge} onSubmit={merge}>
      <p>{text.mergeHint(nameOf(one), nameOf(other))}</p>
      {nameOf(one) !== nameOf(other) && (
        <fieldset>
          <legend>{text.whichName}</legend>
          {[one, other].map((person) => (
            <label key={idOf(person)} class="tick-box user-text">
              <input
                type="radio"
                name="kept"
                checked={idOf(person) === keepPersonId}
                onChange={() => setKeepsFirst(person === one)}
              />
              {nameOf(person)}
            </label>
          ))}
        </fieldset>
      )}
      {warning}
    </Form>
  );
}
