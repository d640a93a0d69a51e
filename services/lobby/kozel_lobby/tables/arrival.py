"""All that decides whether a player may sit at a table, read in one statement."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ARRAY, ColumnElement, SmallInteger, Text, bindparam, exists, func, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import TABLE_STATE_FINISHED, TABLE_STATE_GATHERING, Table
from kozel.v1.people_pb2 import REGARD_BLOCKED
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.person import Person
from kozel_lobby.accounts.schema import players
from kozel_lobby.people.schema import regards
from kozel_lobby.storage.queries import row_version
from kozel_lobby.tables.rows import TABLES, table_of
from kozel_lobby.tables.schema import places, tables
from kozel_lobby.tables.store import IS_IN_QUEUE
from kozel_runtime.stores.statements import Statement

_PLAYER, _TABLE = bindparam("player", type_=Text), bindparam("table", type_=Text)
_THE_TABLE = TABLES.add_columns(row_version(tables).label("version")).where(tables.c.id == _TABLE).subquery()
_UNFINISHED = (
    select(
        func.array_agg(tables.c.id, type_=ARRAY(Text)).filter(~IS_IN_QUEUE).label("own_ids"),
        func.array_agg(tables.c.state, type_=ARRAY(SmallInteger)).filter(~IS_IN_QUEUE).label("own_states"),
        func.bool_or(tables.c.state != TABLE_STATE_GATHERING).label("may_be_playing"),
    )
    .join_from(places, tables)
    .where(places.c.player_id == _PLAYER, ~places.c.kept, tables.c.state < TABLE_STATE_FINISHED)
    .subquery()
)


def _has_blocked(one: ColumnElement[str], other: ColumnElement[str]) -> ColumnElement[bool]:
    is_block = (
        (regards.c.player_id == one) & (regards.c.other_id == other) & (regards.c.regard == REGARD_BLOCKED)
    )
    return exists().where(places.c.table_id == _TABLE, is_block)


_READ = Statement(
    accounts.CALLER.with_only_columns(
        *(column.label(f"me_{place}") for place, column in enumerate(accounts.CALLER.selected_columns)),
        row_version(players).label("my_version"),
        (_has_blocked(_PLAYER, places.c.player_id) | _has_blocked(places.c.player_id, _PLAYER)).label(
            "is_blocked"
        ),
        _UNFINISHED,
        _THE_TABLE,
    ).select_from(players.join(_UNFINISHED, true()).outerjoin(_THE_TABLE, true()))
)
_PERSON_COLUMNS = len(accounts.CALLER.selected_columns)


class Arrival(NamedTuple):
    """A player and a table, as they were at one moment."""

    me: Person
    # None if there is no such table.
    table: Table | None
    # There is a block between the player and somebody who has a place at the table.
    is_blocked: bool
    # The id and state of each table at which the player is seated and whose match has not ended.
    own_tables: list[Table]
    # If not, the table service need not be asked: it runs only matches that the lobby has as started.
    may_be_playing: bool
    # Those who have been called to the table's free seats.
    held_for: Sequence[str]
    # With these, a write can do nothing if either row has changed since.
    player_version: str
    table_version: str | None


async def read_arrival(db: AsyncConnection, player_id: str, table_id: str) -> Arrival:
    """Reads the player and the table. Raises NOT_SIGNED_IN or BANNED."""
    row = await _READ.first(db, player=player_id, table=table_id)
    me = accounts.caller_from(row and row[:_PERSON_COLUMNS])
    own = zip(row.own_ids or (), row.own_states or (), strict=True)
    return Arrival(
        me,
        table_of(row) if row.id else None,
        row.is_blocked,
        [Table(id=own_id, state=state) for own_id, state in own],
        bool(row.may_be_playing),
        row.held_for or (),
        row.my_version,
        row.version,
    )
