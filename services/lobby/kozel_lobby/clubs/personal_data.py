"""The clubs' part of an export and an erasure."""

from collections.abc import Mapping, Sequence

from google.protobuf.message import Message
from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.accounts.person import Person
from kozel_lobby.clubs import membership, store
from kozel_lobby.clubs.schema import announcements, members
from kozel_lobby.storage.stores import Change


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    return {"clubs": await store.clubs_of(db, player_id)}


async def erase(change: Change, person: Person) -> None:
    """Takes the player out of every club, and deletes their announcements and any record of a removal."""
    await membership.leave_all(change, person.id)
    await change.db.execute(delete(announcements).where(announcements.c.author_id == person.id))
    await change.db.execute(delete(members).where(members.c.player_id == person.id))
