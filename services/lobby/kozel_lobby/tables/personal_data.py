"""The tables' part of retention. Seats hold only ids, so an erasure leaves them."""

from datetime import timedelta

from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import store

# The archive has the match. The row serves only its link, its chat and "one more".
_FINISHED_TABLE_LIFE = timedelta(days=30)
_TABLES_AT_ONCE = 20_000


async def delete_expired(change: Change) -> None:
    await store.delete_finished_older_than(change.db, _FINISHED_TABLE_LIFE, _TABLES_AT_ONCE)
