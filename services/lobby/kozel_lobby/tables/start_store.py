"""The statements of a match's start: its lease, and recording that it has begun."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import TABLE_STATE_PLAYING, TABLE_STATE_STARTING, Table
from kozel_lobby.people.schema import invitations
from kozel_lobby.storage.queries import among_given, row_version, seconds_since
from kozel_lobby.tables import seating
from kozel_lobby.tables.origin import Origin
from kozel_lobby.tables.schema import places, tables
from kozel_lobby.tables.store import ORIGIN
from kozel_runtime.stores.statements import Statement

# It is longer than the calls of a start take, unless Redis or the table service is down.
START_LEASE = timedelta(seconds=6)

_IS_THE_TABLE = tables.c.id == bindparam("table")
_IS_UNLEASED = tables.c.start_lease.is_(None) | (tables.c.start_lease < func.clock_timestamp())
_MAY_BE_STARTED = (tables.c.state == TABLE_STATE_STARTING) & _IS_UNLEASED
STARTING_TABLES = select(tables.c.id).where(_MAY_BE_STARTED)

_TAKE_LEASE = Statement(
    update(tables)
    .where(_IS_THE_TABLE, _MAY_BE_STARTED)
    .values(start_lease=func.clock_timestamp() + START_LEASE)
    .returning(
        ORIGIN.label("origin"),
        tables.c.start_lease,
        func.coalesce(*tables.c["random_seats", "drawn_seats"]).label("random_seats"),
        tables.c.ends_at,
        seconds_since(tables.c.created_at).label("age"),
        row_version(tables).label("version"),
    )
)
_MARKED = (
    update(tables)
    .where(_IS_THE_TABLE, row_version(tables) == bindparam("version"))
    .values(state=TABLE_STATE_PLAYING, revision=tables.c.revision + 1)
    .returning(*tables.c["id", "revision"])
    .cte()
)
# Looked up for each of the players' places: a join may be planned as a pass over every match in play.
_OTHER = tables.alias()
_STATE_THERE = select(_OTHER.c.state).where(_OTHER.c.id == places.c.table_id).scalar_subquery()
_GIVEN_UP = (
    update(places)
    .where(among_given(places.c.player_id), ~places.c.given_up, places.c.table_id != _MARKED.c.id)
    .where(_STATE_THERE == TABLE_STATE_PLAYING)
    .values(given_up=True)
    .returning(places.c.player_id)
    .cte()
)
_UNINVITED = (
    delete(invitations)
    .where(invitations.c.table_id == _MARKED.c.id, ~invitations.c.accepted)
    .returning(*invitations.c["sender_id", "recipient_id"])
    .cte()
)
_TO_BE_TOLD = union(*map(select, (*_GIVEN_UP.c, *_UNINVITED.c))).scalar_subquery()
_MARK_PLAYING = Statement(select(_MARKED.c.revision, func.array(_TO_BE_TOLD).label("player_ids")))


class StartLease(NamedTuple):
    """The right to start a table's match, with what the start needs beside the Table."""

    origin: Origin
    until: datetime
    # The seats whose partner quick match chose.
    random_seats: list[int] | None
    ends_at: datetime | None
    table_age_seconds: float
    table_version: str


async def take_lease(db: AsyncConnection, table_id: str) -> StartLease | None:
    """Returns the lease, or None if the table is not starting or somebody else has it."""
    row = await _TAKE_LEASE.first(db, table=table_id)
    return StartLease(Origin(row[0]), *row[1:]) if row else None


async def release_lease(db: AsyncConnection, table_id: str, lease: StartLease) -> bool:
    """Ends the lease and locks the table. Returns False if somebody else has taken the lease since."""
    row = update(tables).where(tables.c.id == table_id, tables.c.start_lease == lease.until)
    return await db.scalar(row.values(start_lease=None).returning(tables.c.id)) is not None


async def mark_playing(db: AsyncConnection, table: Table, version: str) -> list[str] | None:
    """Stores that the match has begun, or returns None if the table's row is no longer at this version.

    It also deletes the table's open invitations, and gives up its players' seats in other matches for good.
    It returns those whose inboxes change with that.
    """
    row = await _MARK_PLAYING.first(db, table=table.id, version=version, ids=seating.seated_ids(table))
    if row is None:
        return None
    table.revision = row.revision
    return list(filter(None, row.player_ids))


async def version_of(db: AsyncConnection, table_id: str) -> str:
    query = select(row_version(tables)).select_from(tables).where(tables.c.id == table_id)
    return (await db.execute(query)).scalar_one()


async def starting_table_ids(db: AsyncConnection) -> Sequence[str]:
    """Returns the full tables that nobody is starting at this moment."""
    oldest = STARTING_TABLES.order_by(tables.c.created_at).limit(100)
    return (await db.scalars(oldest.with_for_update(skip_locked=True))).all()
