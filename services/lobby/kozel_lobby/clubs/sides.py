"""Who the people and pairs of a club's different tournaments are. Pure.

The values are plain tuples, so that they can be compared and kept in a cache.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from kozel.v1.player_pb2 import Pair, Player
from kozel_lobby.clubs.roster.people import Roster, key_of

# Two people's keys, the lesser first; or one key, for a pair that is only a name.
PairKey = tuple[str, ...]


class Entrant(NamedTuple):
    """A player as a tournament has stored them: a person on the roster, an account, or a typed name."""

    person_id: str = ""
    id: str = ""
    name: str = ""


class Side(NamedTuple):
    """A pair as a tournament has stored it."""

    name: str
    players: tuple[Entrant, ...]


class Identity(NamedTuple):
    """A person as they are now. They have no name if they have been removed."""

    key: str
    name: str
    person_id: str = ""
    id: str = ""
    face: int = 0

    @property
    def player(self) -> Player:
        return Player(person_id=self.person_id, id=self.id, name=self.name, face=self.face)


class Partnership(NamedTuple):
    key: PairKey
    name: str
    players: tuple[Identity, ...]

    @property
    def has_removed(self) -> bool:
        return any(not one.name for one in self.players)

    @property
    def pair(self) -> Pair:
        # A pair is often named after its players.
        name = "" if self.has_removed else self.name
        return Pair(name=name, players=[one.player for one in self.players])


def identify(entrant: Entrant, roster: Roster, accounts: Mapping[str, Player]) -> Identity:
    """Finds an entrant on the roster. `accounts` names those who left the club before it had one."""
    if entrant.person_id or entrant.id:
        found = roster.person_of(Player(person_id=entrant.person_id, id=entrant.id))
    else:
        # An older release stored the typed name. Joining under that name must not take its results.
        person = roster.named(entrant.name)
        found = person.player if person and any(record.names for record in person.records) else None
    found = found or accounts.get(entrant.id) or Player(person_id=entrant.person_id, name=entrant.name)
    key = found.person_id or entrant.id or f"name:{key_of(entrant.name)}"
    return Identity(key, found.name, found.person_id, found.id if found.name else "", found.face)


class Partnerships:
    """Tells which sides are the same pair.

    The same two people are one pair, under the last name that they were given. A side that is only a name is
    the pair, among those added and the `known`, that has gone by that name, if just one has.
    """

    def __init__(self, known: Iterable[Partnership] = ()) -> None:
        self.by_key = {pair.key: pair for pair in known}
        self._by_name: dict[str, set[PairKey]] = defaultdict(set)
        for pair in self.by_key.values():
            self._by_name[key_of(pair.name)].add(pair.key)

    def add(self, side: Side, people: Mapping[Entrant, Identity]) -> PairKey | None:
        """Takes the sides oldest first. Returns None for one that is not two people."""
        players = tuple(people[entrant] for entrant in side.players)
        if len(key := tuple(sorted({one.key for one in players}))) != 2:
            return None
        if key not in self.by_key:
            self.by_key[key] = Partnership(key, "", players)
        if side.name:
            self.by_key[key] = self.by_key[key]._replace(name=side.name)
            self._by_name[key_of(side.name)].add(key)
        return key

    def named(self, name: str) -> PairKey:
        """Returns the pair that a side with only this name is, once all the others have been added."""
        if len(namesakes := self._by_name[key_of(name)]) == 1:
            return next(iter(namesakes))
        key = (key_of(name),)
        self.by_key[key] = Partnership(key, name, ())
        return key


def partnerships_of(sides: Iterable[Side], people: Mapping[Entrant, Identity]) -> dict[Side, Partnership]:
    """Returns the pair of each of the sides, given oldest first. One that is no pair is left out."""
    pairs = Partnerships()
    added = [(side, pairs.add(side, people)) for side in sides]
    keys = {side: key or pairs.named(side.name) for side, key in added if key or side.name}
    return {side: pairs.by_key[key] for side, key in keys.items()}
