"""What tables ask of clubs. This module implements `tables.admission.Clubs`."""

from collections.abc import Collection

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_APPLICANT, ROLE_MEMBER
from kozel.v1.lobby_pb2 import Table
from kozel_lobby.clubs import store
from kozel_lobby.clubs.schema import clubs, members
from kozel_lobby.storage.queries import among


async def is_open(db: AsyncConnection, club_id: str) -> bool:
    return bool(await store.name_of(db, club_id))


async def is_member(db: AsyncConnection, club_id: str, player_id: str) -> bool:
    return await store.role_of(db, club_id, player_id) >= ROLE_MEMBER


async def hide_unlisted_clubs(db: AsyncConnection, tables: Collection[Table], reader_id: str) -> None:
    """Clears `club_id` for an outsider of a club that admits by link, since the id leads to its page."""
    club_ids = {table.club_id for table in tables if table.club_id}
    if not club_ids:
        return
    is_theirs = exists().where(
        members.c.club_id == clubs.c.id, members.c.player_id == reader_id, members.c.role >= ROLE_APPLICANT
    )
    query = select(clubs.c.id).where(among(clubs.c.id, club_ids), clubs.c.listed | is_theirs)
    known = set(await db.scalars(query))
    for table in tables:
        if table.club_id not in known:
            table.ClearField("club_id")
