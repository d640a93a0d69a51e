"""Abandoned matches in an erasure and in retention."""

from sqlalchemy import delete

from kozel_lobby.accounts.person import Person
from kozel_lobby.queue import abandonments
from kozel_lobby.queue.schema import leavings
from kozel_lobby.storage.queries import delete_older_than
from kozel_lobby.storage.stores import Change


async def erase(change: Change, person: Person) -> None:
    await change.db.execute(delete(leavings).where(leavings.c.player_id == person.id))


async def delete_expired(change: Change) -> None:
    await delete_older_than(change.db, leavings, abandonments.MEMORY)
