"""The clubs' part of an export and an erasure."""

from collections.abc import Mapping, Sequence

from google.protobuf.message import Message
from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import Announcement
from kozel_api.times import timestamp
from kozel_lobby.accounts.person import Person
from kozel_lobby.clubs import membership, store
from kozel_lobby.clubs.events import AnnouncementDeleted
from kozel_lobby.clubs.schema import announcements, members
from kozel_lobby.storage.stores import Change


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    rows = await db.execute(
        select(announcements)
        .where(announcements.c.author_id == player_id)
        .order_by(announcements.c.created_at)
    )
    return {
        "clubs": await store.clubs_of(db, player_id),
        "announcements": [
            Announcement(id=row.id, text=row.text, at=timestamp(row.created_at)) for row in rows
        ],
    }


async def erase(change: Change, person: Person) -> None:
    """Takes the player out of every club, and deletes their announcements and any record of a removal."""
    await membership.leave_all(change, person.id)
    theirs = delete(announcements).where(announcements.c.author_id == person.id)
    for club_id, announcement_id in await change.db.execute(
        theirs.returning(*announcements.c["club_id", "id"])
    ):
        await change.emit(AnnouncementDeleted(club_id, announcement_id))
    await change.db.execute(delete(members).where(members.c.player_id == person.id))
