"""The tournaments' part of an export. They store only accounts' ids, so an erasure leaves them."""

from collections.abc import Mapping, Sequence

from google.protobuf.message import Message
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.tournaments import store


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    return {"tournaments": await store.summaries_of(db, player_id, most=None)}
