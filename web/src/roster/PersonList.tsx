import { Face } from "../faces/Face";
import type { RosterPerson } from "../gen/kozel/v1/roster_pb";
import { pageWords } from "../messages/language";
import { myId } from "../net/session";
import { Icon } from "../ui/Icon";
import { LongList } from "../ui/LongList";
import { alphabetically } from "./order";
import "./PersonList.css";

const SHOWN_AT_FIRST = 40;

export const idOf = ({ player }: RosterPerson) => player?.personId ?? "";
export const nameOf = ({ player }: RosterPerson) => player?.name ?? "";

export function describePerson(person: RosterPerson): string {
  const { roster: text } = pageWords();
  const { player, accountName, isMember, evenings } = person;
  const notes = [
    player?.id === myId.value && text.you,
    accountName && accountName !== nameOf(person) && text.account(accountName),
    accountName ? !isMember && text.hasLeft : text.noAccount,
    evenings > 0 && text.evenings(evenings),
  ];
  return notes.filter(Boolean).join(" · ");
}

export function PersonList({
  people,
  onChoose,
}: {
  people: RosterPerson[];
  onChoose(one: RosterPerson): void;
}) {
  const hasLeft = ({ accountName, isMember }: RosterPerson) => +(!!accountName && !isMember);
  return (
    <LongList
      items={alphabetically(people, nameOf).sort((one, other) => hasLeft(one) - hasLeft(other))}
      first={SHOWN_AT_FIRST}
      search={[pageWords().roster.find, (person) => `${nameOf(person)} ${person.accountName}`]}
    >
      {(shown) => (
        <ul class="menu-list">
          {shown.map((person) => (
            <li key={idOf(person)}>
              <button type="button" class="roster-person" onClick={() => onChoose(person)}>
                <Face player={person.player} />
                <div>
                  <b>{nameOf(person)}</b>
                  <small>{describePerson(person)}</small>
                </div>
                <Icon name="forward" />
              </button>
            </li>
          ))}
        </ul>
      )}
    </LongList>
  );
}
