"""The store of sessions. Whoever ends any passes their ids to `Notices.revoke` in the same transaction."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.errors_pb2 import ERROR_CODE_NOT_SIGNED_IN
from kozel_api.refusal import RefusedError
from kozel_lobby.accounts.schema import ended_sessions, players, sessions
from kozel_lobby.storage.queries import among, among_many, many
from kozel_runtime.contracts.credentials import TICKET_SECONDS
from kozel_runtime.stores.statements import Statement

MAX_SESSIONS = 20
ENDED_SESSION_LIFE = timedelta(seconds=TICKET_SECONDS)
# A visit is noted at most this often.
VISIT_PRECISION = timedelta(days=1)

_SESSION_SEEN_AT = func.coalesce(sessions.c.seen_at, sessions.c.created_at)
_OF_SESSIONS = Statement(
    select(
        sessions.c.id,
        sessions.c.player_id,
        (func.least(players.c.seen_at, _SESSION_SEEN_AT) < func.now() - VISIT_PRECISION).label("is_stale"),
    )
    .join_from(sessions, players)
    .where(among_many(sessions.c.id))
)


async def players_of_sessions(db: AsyncConnection, session_ids: Collection[str]) -> dict[str, str]:
    """Returns each live session's player, and records that both have been seen."""
    rows = await _OF_SESSIONS.rows(db, ids=many(session_ids))
    if stale := {session: player_id for session, player_id, was_stale in rows if was_stale}:
        for table, ids in ((players, stale.values()), (sessions, stale.keys())):
            free = (
                select(table.c.id)
                .where(among(table.c.id, ids))
                .with_for_update(key_share=True, skip_locked=True)
            )
            await db.execute(update(table).where(table.c.id.in_(free)).values(seen_at=func.now()))
    return {session: player_id for session, player_id, _ in rows}


async def begin_session(db: AsyncConnection, player_id: str, session: str) -> Sequence[str]:
    """Adds a session, and returns the long unused ones that have been ended to make room."""
    await db.execute(insert(sessions).values(id=session, player_id=player_id))
    oldest = (
        select(sessions.c.id)
        .where(sessions.c.player_id == player_id)
        .order_by(_SESSION_SEEN_AT.desc())
        .offset(MAX_SESSIONS)
    )
    return await _end(db, sessions.c.id.in_(oldest))


async def hold_session(db: AsyncConnection, session: str) -> None:
    """Keeps the session from ending until the transaction does. Raises NOT_SIGNED_IN if it has ended."""
    query = select(sessions.c.id).where(sessions.c.id == session).with_for_update(read=True, key_share=True)
    if not await db.scalar(query):
        raise RefusedError(ERROR_CODE_NOT_SIGNED_IN, "the session has ended")


async def has_other_session(db: AsyncConnection, player_id: str, session: str) -> bool:
    other = select(sessions.c.id).where(sessions.c.player_id == player_id, sessions.c.id != session)
    return bool(await db.scalar(other.limit(1)))


async def end_session(db: AsyncConnection, session: str) -> Sequence[str]:
    return await _end(db, sessions.c.id == session)


async def end_sessions_of(db: AsyncConnection, player_id: str, *, but: str = "") -> Sequence[str]:
    return await _end(db, (sessions.c.player_id == player_id) & (sessions.c.id != but))


async def lately_ended_sessions(db: AsyncConnection, most: int) -> Sequence[str]:
    lately = select(ended_sessions.c.id).where(ended_sessions.c.created_at > func.now() - ENDED_SESSION_LIFE)
    return (await db.scalars(lately.order_by(ended_sessions.c.created_at.desc()).limit(most))).all()


async def _end(db: AsyncConnection, which: ColumnElement[bool]) -> Sequence[str]:
    ended = delete(sessions).where(which).returning(sessions.c.id).cte()
    noted = insert(ended_sessions).from_select(["id"], select(ended.c.id)).on_conflict_do_nothing().cte()
    return (await db.scalars(select(ended.c.id).add_cte(noted))).all()
