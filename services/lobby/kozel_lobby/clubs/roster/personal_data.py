"""The rosters' part of an export, an erasure and the clean-up."""

from collections.abc import Mapping, Sequence

from google.protobuf.message import Message
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.accounts.person import Person
from kozel_lobby.clubs.roster import claims, editing, store, views
from kozel_lobby.clubs.store import lock_club
from kozel_lobby.storage.outbox import AccountDeleted
from kozel_lobby.storage.stores import Change, Stores


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    names: list[Message] = []
    own_claims: list[Message] = []
    for club_id in await store.clubs_with(db, player_id):
        roster = await store.people_of(db, club_id)
        if person := roster.of_account(player_id):
            names.append(views.shown(person))
        made = await claims.claims_in(db, club_id, roster, player_id)
        own_claims += [claim for claim in made if claim.claimant.id == player_id]
    return {"rosterNames": names, "rosterClaims": own_claims}


async def erase(change: Change, person: Person) -> None:
    await _erase(change, person.id)


async def catch_up(stores: Stores) -> None:
    """Follows the joinings and the deletions that an older release has carried out."""
    async with stores.transaction() as db:
        await store.enrol_members(db)
        deleted = await store.deleted_accounts(db)
    for player_id in deleted:
        async with stores.change() as change:
            await _erase(change, player_id)
            # That release told no other feature either.
            change.outbox.append(AccountDeleted(player_id))


async def _erase(change: Change, player_id: str) -> None:
    """Removes the account from every roster, with the names that it has claimed.

    Its own name is not looked for among typed names: anybody could take a name, join, and so erase another's.
    """
    for club_id in await store.clubs_with(change.db, player_id):
        await lock_club(change.db, club_id)
        await claims.withdraw(change, club_id, player_id)
        if person := (await store.people_of(change.db, club_id)).of_account(player_id):
            await editing.remove(change, club_id, person, is_deleted=True)
