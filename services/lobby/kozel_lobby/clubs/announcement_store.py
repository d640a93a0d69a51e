"""A club's latest announcements."""

from sqlalchemy import Text, bindparam, delete, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import club_pb2 as pb
from kozel_api.times import timestamp
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import players
from kozel_lobby.clubs.schema import announcements
from kozel_lobby.storage.ids import checked_id
from kozel_runtime.stores.statements import Statement

MAX_ANNOUNCEMENTS = 20

_ANNOUNCEMENTS = Statement(
    select(announcements, *players.c["name", "name_key", "face"])
    .join_from(announcements, players)
    .where(announcements.c.club_id == bindparam("club", type_=Text))
    .order_by(announcements.c.created_at.desc())
)


async def add(db: AsyncConnection, club_id: str, announcement: pb.Announcement) -> bool:
    """Stores an announcement. Returns False if it is there already."""
    row = insert(announcements).values(
        id=announcement.id, club_id=club_id, author_id=announcement.author.id, text=announcement.text
    )
    is_new = await db.scalar(row.on_conflict_do_nothing().returning(announcements.c.id)) is not None
    newest_first = (
        select(announcements.c.id)
        .where(announcements.c.club_id == club_id)
        .order_by(announcements.c.created_at.desc())
    )
    await db.execute(
        delete(announcements).where(
            announcements.c.id.in_(newest_first.offset(MAX_ANNOUNCEMENTS).correlate(None))
        )
    )
    return is_new


async def remove(db: AsyncConnection, club_id: str, announcement_id: str) -> None:
    is_it = announcements.c.id == checked_id(announcement_id, "announcement")
    await db.execute(delete(announcements).where(announcements.c.club_id == club_id, is_it))


async def of_club(db: AsyncConnection, club_id: str) -> list[pb.Announcement]:
    return [
        pb.Announcement(
            id=row.id,
            author=player_of(row.author_id, row.name, row.name_key, row.face),
            text=row.text,
            at=timestamp(row.created_at),
        )
        for row in await _ANNOUNCEMENTS.rows(db, club=club_id)
    ]
