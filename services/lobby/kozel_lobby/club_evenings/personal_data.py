"""The part of clubs' evenings in an export and in retention. The meetings' erasure deletes every promise."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from google.protobuf.message import Message
from sqlalchemy import delete, func
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_evening_pb2 import AttendClubEveningRequest
from kozel_lobby.club_evenings.schema import evening_weeks
from kozel_lobby.club_evenings.store import OCCASION_PREFIX
from kozel_lobby.meetings.attendance import occasions_of
from kozel_lobby.meetings.schema import attendance
from kozel_lobby.storage.stores import Change

# Both are counted from the week's Monday.
_PROMISE_LIFE, _WEEK_LIFE = timedelta(days=21), timedelta(days=366)


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    promises = [
        one.split("/") for one in await occasions_of(db, player_id) if one.startswith(OCCASION_PREFIX)
    ]
    return {
        "clubEvenings": [
            AttendClubEveningRequest(club_id=club_id, week=week, coming=True) for _, club_id, week in promises
        ]
    }


async def delete_expired(change: Change) -> None:
    is_old = func.split_part(attendance.c.occasion, "/", 3) < func.to_char(
        func.now() - _PROMISE_LIFE, "YYYY-MM-DD"
    )
    await change.db.execute(
        delete(attendance).where(attendance.c.occasion.startswith(OCCASION_PREFIX), is_old)
    )
    await change.db.execute(delete(evening_weeks).where(evening_weeks.c.week < func.now() - _WEEK_LIFE))
