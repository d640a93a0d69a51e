"""The tables' part of an export, an erasure and retention. Seats hold only ids, so an erasure leaves them."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from google.protobuf.message import Message
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.accounts.person import Person
from kozel_lobby.storage.queries import delete_older_than
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import notes, seat_waits, store
from kozel_lobby.tables.schema import wait_notes

# The archive has the match. The row serves only its link, its chat and "one more".
FINISHED_TABLE_LIFE = timedelta(days=30)
_TABLES_AT_ONCE = 20_000


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    return {"waitNotes": await notes.of_player(db, player_id)}


async def erase(change: Change, person: Person) -> None:
    await notes.dismiss(change.db, [person.id])


async def delete_expired(change: Change) -> None:
    await store.delete_finished_older_than(change.db, FINISHED_TABLE_LIFE, _TABLES_AT_ONCE)
    await seat_waits.delete_of_started(change.db)
    await delete_older_than(change.db, wait_notes, notes.LIFE)
