"""Arrangements' part in an export and in retention. They store only ids, so an erasure leaves them."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from google.protobuf.message import Message
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.arrangements import store
from kozel_lobby.arrangements.views import fill_in_people
from kozel_lobby.storage.stores import Change

# An arrangement is kept this long after its end, so that its link says what became of it.
_LIFE = timedelta(days=30)


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    records = [one.record for one in await store.of_players(db, [player_id], None)]
    await fill_in_people(db, records)
    return {"arrangements": records}


async def delete_expired(change: Change) -> None:
    await store.delete_ended(change.db, _LIFE)
