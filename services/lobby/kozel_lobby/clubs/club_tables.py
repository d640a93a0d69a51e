"""What tables ask of clubs. This module implements `tables.admission.Clubs`."""

from collections.abc import Collection

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_APPLICANT, ROLE_MEMBER
from kozel.v1.lobby_pb2 import Table
from kozel_lobby.clubs import store


async def is_open(db: AsyncConnection, club_id: str) -> bool:
    return bool(await store.name_of(db, club_id))


async def is_member(db: AsyncConnection, club_id: str, player_id: str) -> bool:
    return await store.role_of(db, club_id, player_id) >= ROLE_MEMBER


async def hide_unlisted_clubs(db: AsyncConnection, tables: Collection[Table], reader_id: str) -> None:
    """Clears `club_id` for an outsider of a club that admits by link, since the id leads to its page."""
    club_ids = {table.club_id for table in tables if table.club_id}
    known = await store.known_among(db, club_ids, reader_id, ROLE_APPLICANT)
    for table in tables:
        if table.club_id not in known:
            table.ClearField("club_id")
