"""Sanctions that a player has yet to read: what and why, but never the note or who reported."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import bindparam, delete, exists, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.moderation_pb2 import MEASURE_KIND_BAN, MEASURE_KIND_MUTE, Measure, Sanction
from kozel_api.times import timestamp
from kozel_lobby.accounts.schema import players, sessions
from kozel_lobby.accounts.store import IS_BANNED
from kozel_lobby.moderation.schema import banned_sessions, measures, unread_measures
from kozel_lobby.moderation.voiding import notices
from kozel_lobby.storage.queries import MAX_BIGINT
from kozel_lobby.storage.stores import Change

MAX_LISTED = 10
ANY_UNREAD = exists().where(unread_measures.c.player_id == bindparam("player")) | notices.ANY_UNREAD
_UNREAD = (
    select(measures)
    .join_from(unread_measures, measures)
    .where(unread_measures.c.player_id == bindparam("player"))
    .order_by(measures.c.number)
    .limit(MAX_LISTED)
)


async def add(change: Change, player_id: str, number: int, measure: Measure) -> None:
    """Adds an unread sanction. A mute or a ban replaces an unread one of its kind, now out of date."""
    if measure.kind in (MEASURE_KIND_MUTE, MEASURE_KIND_BAN):
        earlier = select(measures.c.number).where(
            measures.c.subject_id == player_id, measures.c.kind == measure.kind
        )
        await change.db.execute(
            delete(unread_measures).where(
                unread_measures.c.player_id == player_id, unread_measures.c.number.in_(earlier)
            )
        )
    await change.db.execute(insert(unread_measures).values(player_id=player_id, number=number))
    change.notice.changed_inboxes.append(player_id)


async def sanctions_for(db: AsyncConnection, player_id: str) -> list[Sanction]:
    found = [
        Sanction(
            number=row.number,
            kind=row.kind,
            reason=row.reason,
            until=timestamp(row.created_at + timedelta(hours=row.hours) if row.hours else None),
            old_name=row.old_name,
            new_name=row.new_name,
            of_pair=row.subject_id != player_id,
        )
        for row in await db.execute(_UNREAD, {"player": player_id})
    ]
    found += await notices.unread_by(db, player_id, MAX_LISTED)
    return sorted(found, key=lambda sanction: sanction.number)[:MAX_LISTED]


async def acknowledge(change: Change, player_id: str, up_to: int) -> None:
    await change.db.execute(
        delete(unread_measures).where(
            unread_measures.c.player_id == player_id, unread_measures.c.number <= min(up_to, MAX_BIGINT)
        )
    )
    await notices.delete_read(change.db, player_id, min(up_to, MAX_BIGINT))
    change.notice.changed_inboxes.append(player_id)


async def note_banned_sessions(db: AsyncConnection, player_id: str, ended: Collection[str]) -> None:
    if ended:
        await db.execute(insert(banned_sessions), [{"id": one, "player_id": player_id} for one in ended])


async def ban_that_ended(db: AsyncConnection, session: str) -> list[Sanction]:
    """Returns the ban that ended this session, if one did and it still lasts.

    A page hears that its session has ended just before the ban is committed, so this waits for the commit.
    """
    ending = select(sessions.c.id).where(sessions.c.id == session).with_for_update(read=True, key_share=True)
    await db.execute(ending)
    query = (
        select(*players.c["ban_reason", "banned_until"])
        .join_from(banned_sessions, players)
        .where(banned_sessions.c.id == session, IS_BANNED)
    )
    return [
        Sanction(kind=MEASURE_KIND_BAN, reason=reason, until=timestamp(until))
        for reason, until in await db.execute(query)
    ]


async def delete_sessions_of_past_bans(db: AsyncConnection) -> None:
    lasts = exists().where(players.c.id == banned_sessions.c.player_id, IS_BANNED)
    await db.execute(delete(banned_sessions).where(~lasts))
