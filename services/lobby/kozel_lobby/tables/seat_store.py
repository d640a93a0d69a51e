"""Writing a table with its seats, in one statement.

When a player sits down, the statement does nothing unless the rows of the player and the table are as they
were read. It rewrites the player's row too, so that two of their requests cannot pass a limit together.
"""

from typing import Any

from sqlalchemy import (
    ARRAY,
    CTE,
    Boolean,
    ColumnElement,
    SmallInteger,
    Text,
    all_,
    bindparam,
    delete,
    exists,
    func,
    literal,
    select,
    true,
    tuple_,
    update,
)
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, Table
from kozel_lobby.accounts.schema import players
from kozel_lobby.people import invitation_calls
from kozel_lobby.people.schema import invitations
from kozel_lobby.storage.queries import row_version
from kozel_lobby.tables import seating
from kozel_lobby.tables.arrival import Arrival
from kozel_lobby.tables.origin import Origin
from kozel_lobby.tables.schema import places, tables
from kozel_runtime.stores.statements import Statement

_TABLE, _PLAYER = bindparam("table", type_=Text), bindparam("player", type_=Text)
_SEATS = bindparam("seats", type_=ARRAY(SmallInteger))
_CHANGING = ("state", "tally", "host_id", "awaits_callers")
_FIXED = (
    *("rules", "clock", "practice", "bot_level", "rated", "public", "has_talk", "origin"),
    *("random_seats", "previous_id", "club_id", "tournament_id", "booked", "arrangement_id"),
)
_PLAYER_IS_UNCHANGED = exists().select_from(
    update(players)
    .where(players.c.id == _PLAYER, row_version(players) == bindparam("player_version"))
    .values(name=players.c.name)
    .returning(players.c.id)
    .cte()
)
_TABLE_IS_UNCHANGED = row_version(tables) == bindparam("table_version")


class OutdatedError(Exception):
    """The player or the table has changed since it was read, and nothing has been written."""


def _given(*names: str) -> dict[str, ColumnElement[Any]]:
    return {name: bindparam(f"new_{name}", type_=tables.c[name].type) for name in names}


def _putting_places(written: CTE) -> CTE:
    given = select(
        written.c.id,
        func.unnest(_SEATS),
        func.unnest(bindparam("players", type_=ARRAY(Text))),
        func.unnest(bindparam("are_kept", type_=ARRAY(Boolean))),
    )
    put = insert(places).from_select(["table_id", "seat", "player_id", "kept"], given)
    changed = {name: put.excluded[name] for name in ("player_id", "kept")}
    is_changed = tuple_(*places.c["player_id", "kept"]) != tuple_(*changed.values())
    return put.on_conflict_do_update(index_elements=places.primary_key, set_=changed, where=is_changed).cte()


def _adding(condition: ColumnElement[bool]) -> Statement:
    values = _given(*_CHANGING, *_FIXED)
    row = select(_TABLE, *values.values()).where(condition)
    added = insert(tables).from_select(["id", *values], row).returning(*tables.c["id", "revision"]).cte()
    return Statement(select(added.c.revision).add_cte(_putting_places(added)))


def _saving(condition: ColumnElement[bool], *, accepts_invitations: bool) -> Statement:
    row = update(tables).where(tables.c.id == _TABLE, condition)
    row = row.values(revision=tables.c.revision + 1, **_given(*_CHANGING))
    saved = row.returning(*tables.c["id", "revision"]).cte()
    freed = delete(places).where(places.c.table_id == saved.c.id, places.c.seat != all_(_SEATS))
    writes = [_putting_places(saved), freed.cte()]
    is_full = bindparam("is_full", type_=Boolean)
    writes.append(
        invitation_calls.withdrawal(
            saved.c.id, _PLAYER if accepts_invitations else literal(""), is_full
        ).cte()
    )
    if accepts_invitations:
        is_theirs = (invitations.c.table_id == saved.c.id) & (invitations.c.recipient_id == _PLAYER)
        writes.append(update(invitations).where(is_theirs).values(accepted=True).cte())
    return Statement(select(saved.c.revision).add_cte(*writes))


_ADD, _ADD_IF_UNCHANGED = _adding(true()), _adding(_PLAYER_IS_UNCHANGED)
_SAVE = _saving(true(), accepts_invitations=False)
_SAVE_IF_UNCHANGED = _saving(_PLAYER_IS_UNCHANGED & _TABLE_IS_UNCHANGED, accepts_invitations=True)


async def add_table(
    db: AsyncConnection,
    table: Table,
    origin: Origin,
    *,
    opener: Arrival | None = None,
    random_seats: list[int] | None = None,
    previous_id: str | None = None,
) -> None:
    """Stores a new table with its seats. Raises OutdatedError if the opener has changed since the read."""
    await _write(
        db,
        _ADD_IF_UNCHANGED if opener else _ADD,
        table,
        opener,
        new_rules=table.rules.SerializeToString(),
        new_clock=table.clock.SerializeToString(),
        new_practice=table.practice,
        new_bot_level=table.bot_level,
        new_rated=table.rated,
        new_public=table.public,
        new_has_talk=False,
        new_origin=origin.value,
        new_random_seats=random_seats,
        new_previous_id=previous_id,
        new_club_id=table.club_id or None,
        new_tournament_id=table.tournament_id or None,
        new_booked=table.booked,
        new_arrangement_id=table.arrangement_id or None,
    )


async def save_seats(db: AsyncConnection, table: Table, sitter: Arrival | None = None) -> None:
    """Stores the seats and state, raises the table's revision, and accepts the sitter's invitations to it.

    Raises OutdatedError if the sitter or the table has changed since. With no sitter, lock the table first.
    """
    is_full = seating.is_full(table)
    await _write(db, _SAVE_IF_UNCHANGED if sitter else _SAVE, table, sitter, is_full=is_full)


async def _write(
    db: AsyncConnection, statement: Statement, table: Table, arrival: Arrival | None, **values: object
) -> None:
    taken = {seat: place for seat, place in enumerate(table.places) if place.player.id or place.kept_for.id}
    if arrival:
        values.update(
            player=arrival.me.id, player_version=arrival.player_version, table_version=arrival.table_version
        )
    revision = await statement.scalar(
        db,
        table=table.id,
        new_state=table.state,
        new_tally=list(table.tally),
        new_host_id=table.host_id or None,
        new_awaits_callers=table.state == TABLE_STATE_GATHERING and seating.is_full(table),
        seats=list(taken),
        players=[place.player.id or place.kept_for.id for place in taken.values()],
        are_kept=[not place.player.id for place in taken.values()],
        **values,
    )
    if revision is None:
        raise OutdatedError
    table.revision = revision
