"""The id of a club that admits by link leads to its page, so a table does not tell it to outsiders."""

from collections.abc import Collection

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_APPLICANT
from kozel.v1.lobby_pb2 import Table
from kozel_lobby.clubs.schema import clubs, members
from kozel_lobby.storage.queries import among


async def hide_unlisted_clubs(db: AsyncConnection, tables: Collection[Table], reader_id: str = "") -> None:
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
