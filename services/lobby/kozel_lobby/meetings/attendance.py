"""Who has said that they will come to an occasion."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Text, bindparam, delete, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.accounts.schema import players, sessions
from kozel_lobby.accounts.store import IS_BANNED
from kozel_lobby.meetings.schema import attendance
from kozel_lobby.storage.queries import among
from kozel_runtime.stores.statements import Statement

# A condition on a row of `players`. A deleted player, or a guest who has signed out, cannot return.
CAN_COME = ~IS_BANNED & (
    players.c.name_key.is_not(None) | exists().where(sessions.c.player_id == players.c.id).correlate(players)
)
_COMING = (
    select(attendance.c.player_id)
    .join_from(attendance, players)
    .where(attendance.c.occasion == bindparam("occasion", type_=Text), CAN_COME)
)
_ALL, _COUNT = Statement(_COMING), Statement(_COMING.with_only_columns(func.count()))


def is_coming(occasion: ColumnElement[str] | str, player_id: ColumnElement[str] | str) -> ColumnElement[bool]:
    return exists().where(attendance.c.occasion == occasion, attendance.c.player_id == player_id)


async def add(db: AsyncConnection, occasion: str, player_id: str, **details: object) -> None:
    """Notes that the player will come, or changes their details. The caller holds the player's lock."""
    row = insert(attendance).values(occasion=occasion, player_id=player_id, **details)
    await db.execute(
        row.on_conflict_do_update(index_elements=attendance.primary_key, set_=details)
        if details
        else row.on_conflict_do_nothing()
    )


async def change(db: AsyncConnection, occasion: str, player_ids: Collection[str], **details: object) -> None:
    await db.execute(update(attendance).where(_of(occasion, player_ids)).values(details))


async def remove(db: AsyncConnection, occasion: str, player_ids: Collection[str]) -> None:
    await db.execute(delete(attendance).where(_of(occasion, player_ids)))


async def count(db: AsyncConnection, occasion: str) -> int:
    return int(await _COUNT.scalar(db, occasion=occasion))


async def player_ids(db: AsyncConnection, occasion: str) -> list[str]:
    return [row.player_id for row in await _ALL.rows(db, occasion=occasion)]


async def occasions_of(db: AsyncConnection, player_id: str) -> Sequence[str]:
    query = select(attendance.c.occasion).where(attendance.c.player_id == player_id)
    return (await db.scalars(query.order_by(attendance.c.occasion))).all()


def _of(occasion: str, player_ids: Collection[str]) -> ColumnElement[bool]:
    return (attendance.c.occasion == occasion) & among(attendance.c.player_id, player_ids)
