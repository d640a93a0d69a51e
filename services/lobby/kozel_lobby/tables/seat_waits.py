"""What the pool keeps about a table: how those seated wait, and for whom its free seats are held."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Row, delete, exists, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, TABLE_STATE_PLAYING, Table
from kozel_lobby.storage.queries import among, seconds_since
from kozel_lobby.tables.schema import places, seat_waits, tables
from kozel_lobby.tables.seating import HOLD_SECONDS

# An older release leaves the row of somebody who stands up.
IS_CURRENT = (
    exists()
    .where(
        tables.c.id == seat_waits.c.table_id,
        tables.c.state == TABLE_STATE_GATHERING,
        places.c.table_id == seat_waits.c.table_id,
        places.c.player_id == seat_waits.c.player_id,
        ~places.c.kept,
    )
    .correlate(seat_waits)
)


async def at_tables(db: AsyncConnection, table_ids: Collection[str]) -> Sequence[Row[Any]]:
    return (await db.execute(select(seat_waits).where(among(seat_waits.c.table_id, table_ids)))).all()


async def call_requests_of(db: AsyncConnection, player_id: str) -> Sequence[Row[str, float, bool]]:
    """Returns the table, the seconds left and the idleness of each of the player's requests to be called."""
    query = select(seat_waits.c.table_id, -seconds_since(seat_waits.c.call_until), seat_waits.c.idle)
    is_theirs = (seat_waits.c.player_id == player_id) & seat_waits.c.call_until.is_not(None)
    return (await db.execute(query.where(is_theirs, IS_CURRENT).order_by(seat_waits.c.table_id))).all()


async def is_being_called(db: AsyncConnection, table_id: str, player_id: str) -> bool:
    """Returns whether the player has an unanswered call, and their seat is still held for it."""
    call = exists().where(
        seat_waits.c.table_id == table_id,
        seat_waits.c.player_id == player_id,
        seat_waits.c.unanswered > 0,
        seconds_since(seat_waits.c.called_at) < HOLD_SECONDS,
    )
    return bool(await db.scalar(select(call)))


async def put(db: AsyncConnection, table_id: str, player_id: str, **values: object) -> None:
    """Sets these columns of the player's wait. The caller holds the table's lock."""
    row = insert(seat_waits).values(table_id=table_id, player_id=player_id, **values)
    await db.execute(row.on_conflict_do_update(index_elements=seat_waits.primary_key, set_=values))


async def forget(db: AsyncConnection, table_id: str, player_ids: Collection[str]) -> None:
    await db.execute(
        delete(seat_waits).where(seat_waits.c.table_id == table_id, among(seat_waits.c.player_id, player_ids))
    )


async def delete_of_started(db: AsyncConnection) -> None:
    has_started = exists().where(tables.c.id == seat_waits.c.table_id, tables.c.state >= TABLE_STATE_PLAYING)
    await db.execute(delete(seat_waits).where(has_started))


async def hold_seats(db: AsyncConnection, table: Table, player_ids: Collection[str]) -> None:
    """Holds free seats for these players and no others. The caller holds the table's lock, and saves it."""
    table.held_seats = len(player_ids)
    await db.execute(
        update(tables).where(tables.c.id == table.id).values(held_for=sorted(player_ids) or None)
    )


async def mark_drawn(db: AsyncConnection, table_id: str, seats: Sequence[int]) -> None:
    """Stores the seats whose partners the pool, or a tournament's draw, has chosen."""
    await db.execute(update(tables).where(tables.c.id == table_id).values(drawn_seats=list(seats) or None))
