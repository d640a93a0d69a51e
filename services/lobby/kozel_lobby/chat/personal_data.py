"""Remarks in an erasure and in retention. An export reads them by pages, with `store.remarks_by`."""

from datetime import timedelta

from sqlalchemy import delete

from kozel_lobby.accounts.person import Person
from kozel_lobby.chat.schema import remarks
from kozel_lobby.storage.queries import delete_older_than
from kozel_lobby.storage.stores import Change

_REMARK_LIFE = timedelta(days=30)


async def erase(change: Change, person: Person) -> None:
    await change.db.execute(delete(remarks).where(remarks.c.speaker_id == person.id))


async def delete_expired(change: Change) -> None:
    await delete_older_than(change.db, remarks, _REMARK_LIFE)
