"""Who is who on a roster. Pure."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from kozel.v1.player_pb2 import Player
from kozel_api.refusal import not_found

WORD = re.compile(r"[^\W_]+")


class Record(NamedTuple):
    """One entry of a roster, as it is stored."""

    id: str
    # The present name, and then earlier ones. Empty to go by the account's.
    names: tuple[str, ...] = ()
    # It has no name once the account is deleted.
    account: Player | None = None
    is_member: bool = False
    merged_into: str = ""
    typed_in: str = ""
    removed: bool = False

    @property
    def name(self) -> str:
        return self.names[0] if self.names else self.account.name if self.account else ""


class RosterPerson(NamedTuple):
    """A record, and after it all that have been merged into it."""

    records: list[Record]

    @property
    def id(self) -> str:
        return self.records[0].id

    @property
    def account(self) -> Player | None:
        return next((record.account for record in self.records if record.account), None)

    @property
    def is_member(self) -> bool:
        return any(record.is_member for record in self.records)

    @property
    def is_removed(self) -> bool:
        # An older release deletes an account and knows nothing of the roster.
        return any(record.removed or (record.account and not record.account.name) for record in self.records)

    @property
    def name(self) -> str:
        return "" if self.is_removed else self.records[0].name

    @property
    def player(self) -> Player:
        player = Player(person_id=self.id, name=self.name)
        if player.name and (account := self.account):
            player.id, player.face = account.id, account.face
        return player


class Participants(NamedTuple):
    """The people of one tournament, by their stored ids, which may have been merged since."""

    id: str
    # Those who have been in a round, and those who are entered now.
    played: frozenset[str]
    entered: frozenset[str]
    pairs: tuple[tuple[str, str], ...]
    typed_names: tuple[str, ...]
    is_over: bool


class Roster:
    """A club's people at one moment."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.records = {record.id: record for record in records}
        self._people = {
            record.id: RosterPerson([record]) for record in self.records.values() if not record.merged_into
        }
        self._by_id = dict(self._people)
        for record in self.records.values():
            if record.merged_into:
                root = record
                while root.merged_into:
                    root = self.records[root.merged_into]
                self._by_id[record.id] = self._people[root.id]
                self._people[root.id].records.append(record)
        self._by_account = {
            record.account.id: self._by_id[record.id] for record in self.records.values() if record.account
        }

    def person_of(self, player: Player) -> Player | None:
        """Returns who a tournament's player is: by `person_id`, following merges, or else by account.

        The answer has `person_id` and the name, and `id` if they have an account. Somebody who has been
        removed has only `person_id`.
        """
        person = self.find(player.person_id) if player.person_id else self.of_account(player.id)
        return person.player if person else None

    def find(self, person_id: str) -> RosterPerson | None:
        return self._by_id.get(person_id)

    def get(self, person_id: str) -> RosterPerson:
        """Raises NOT_FOUND for somebody who is not on this roster, or has been removed."""
        person = self.find(person_id)
        if person is None or person.is_removed:
            raise not_found("person on the roster", reason="person_gone")
        return person

    def id_of(self, person_id: str) -> str:
        """Returns the id that the person goes by after any merges."""
        return person.id if (person := self.find(person_id)) else person_id

    def of_account(self, player_id: str) -> RosterPerson | None:
        return self._by_account.get(player_id)

    @property
    def people(self) -> list[RosterPerson]:
        """Those who have not been removed, in the order of adding."""
        return [person for person in self._people.values() if not person.is_removed]

    @property
    def removed(self) -> list[RosterPerson]:
        return [person for person in self._people.values() if person.is_removed]

    def named(self, name: str, *, but: Collection[str] = ()) -> RosterPerson | None:
        """Returns whom a typed name means, leaving out the ids in `but`. Of namesakes, it is the first."""
        return next((person for person in self._by_key.get(key_of(name), ()) if person.id not in but), None)

    @cached_property
    def _by_key(self) -> dict[str, list[RosterPerson]]:
        by_key, people = defaultdict(list), self.people
        for person in people:
            by_key[key_of(person.name)].append(person)
        # A spelling that was merged away still finds its person, unless somebody goes by it.
        for person in people:
            for record in person.records[1:]:
                by_key[key_of(record.name)].append(person)
        return by_key


def words_of(name: str) -> list[str]:
    return WORD.findall(name.casefold().replace("ё", "е"))


def key_of(name: str) -> str:
    """Returns what is the same for a name in any case, punctuation and order of words."""
    return " ".join(sorted(words_of(name))) or name
