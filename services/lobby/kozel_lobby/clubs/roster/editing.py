"""Changes to a roster. The caller holds the club's lock, and has read the roster under it."""

from collections.abc import Collection

from kozel.v1.errors_pb2 import ERROR_CODE_NAME_TAKEN
from kozel_api.refusal import RefusedError, forbidden, too_many
from kozel_lobby.clubs.roster import claims, store
from kozel_lobby.clubs.roster.events import RosterChanged
from kozel_lobby.clubs.roster.people import Record, Roster, RosterPerson, key_of
from kozel_lobby.storage.ids import new_id
from kozel_lobby.storage.outbox import PersonRemoved
from kozel_lobby.storage.stores import Change

# This counts those who have been merged or removed too, since every reading of the roster has them.
MAX_RECORDS = 5000
MAX_AT_ONCE = 200
_NAMES_KEPT = 10


class Newcomers:
    """Matches typed names to a roster, and gathers those that are to be added to it."""

    def __init__(self, roster: Roster, typed_in: str = "") -> None:
        self.roster = roster
        self.records: list[Record] = []
        self._typed_in = typed_in
        self._ids_by_key: dict[str, list[str]] = {}

    def id_for(self, name: str, *, but: Collection[str] = ()) -> str:
        """Returns the id of whoever has the name, other than those in `but`. It adds them if need be."""
        if person := self.roster.named(name, but=but):
            return person.id
        ids = self._ids_by_key.setdefault(key_of(name), [])
        if person_id := next((one for one in ids if one not in but), ""):
            return person_id
        ids.append(new_id())
        self.records.append(Record(ids[-1], (name,), typed_in=self._typed_in))
        return ids[-1]

    async def save(self, change: Change, club_id: str) -> None:
        if self.records:
            if len(self.roster.records) + len(self.records) > MAX_RECORDS:
                raise too_many(MAX_RECORDS, "names on a roster", reason="roster_full")
            await store.add(change.db, club_id, self.records)
            await note_change(change, club_id)


async def rename(change: Change, club_id: str, roster: Roster, person: RosterPerson, name: str) -> None:
    if name == person.name:
        return
    namesake = roster.named(name, but=[person.id])
    if namesake and key_of(namesake.name) == key_of(name) != key_of(person.name):
        raise RefusedError(
            ERROR_CODE_NAME_TAKEN, "somebody on the roster has this name", reason="name_on_roster"
        )
    names = dict.fromkeys([name, *person.records[0].names])
    await store.update_records(change.db, [person.id], names=list(names)[:_NAMES_KEPT])
    await note_change(change, club_id)


def check_can_merge(kept: RosterPerson, other: RosterPerson) -> None:
    if kept.account and other.account:
        raise forbidden("these are two accounts, and so two people", reason="two_accounts")


async def merge(change: Change, club_id: str, kept: RosterPerson, other: RosterPerson) -> None:
    await store.update_records(change.db, [other.id], merged_into=kept.id)
    if account := kept.account or other.account:
        await claims.settle(change, club_id, _ids_of(kept) + _ids_of(other), account.id)
    await note_change(change, club_id)


async def separate(change: Change, club_id: str, record: Record) -> None:
    """Takes the record out of its person, with any that had been merged into it."""
    if record.merged_into:
        await store.update_records(change.db, [record.id], merged_into=None)
        await note_change(change, club_id)


async def remove(change: Change, club_id: str, person: RosterPerson, *, is_deleted: bool) -> None:
    """Hides the person's names at once. They are kept until they have been erased from every tournament.

    The id of an account that `is_deleted` is kept as long. Any other is detached, since it may join again.
    """
    await store.update_records(change.db, _ids_of(person), removed=True)
    for record in person.records:
        if record.account and not is_deleted:
            names = [*record.names, record.account.name]
            await store.update_records(change.db, [record.id], player_id=None, names=names)
    await claims.drop_for(change, club_id, _ids_of(person))
    change.outbox.append(PersonRemoved(club_id))
    await note_change(change, club_id)


async def follow_membership(change: Change, club_id: str, player_id: str, *, is_member: bool) -> None:
    """Adds a new member to the roster. One who leaves stays on it with their history, and loses a claim."""
    if is_member:
        await store.enrol_members(change.db, club_id)
    else:
        await claims.withdraw(change, club_id, player_id)
    await note_change(change, club_id)


async def note_change(change: Change, club_id: str) -> None:
    await store.raise_version(change.db, club_id)
    change.notice.changed_pages.append(club_id)
    await change.emit(RosterChanged(club_id))


def _ids_of(person: RosterPerson) -> list[str]:
    return [record.id for record in person.records]
