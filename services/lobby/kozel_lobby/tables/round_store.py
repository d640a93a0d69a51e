"""The tables of a tournament's round, of which there may be hundreds: each call here takes them all."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ARRAY, SmallInteger, Text, bindparam, false, func, insert, literal, select, true
from sqlalchemy.dialects.postgresql import aggregate_order_by
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, TABLE_STATE_PLAYING, Table
from kozel_lobby.storage.queries import among_many, many
from kozel_lobby.tables.origin import Origin
from kozel_lobby.tables.schema import places, tables
from kozel_runtime.stores.statements import Statement

_LOCK_UNSTARTED = Statement(
    select(tables.c.id)
    .where(among_many(tables.c.id), tables.c.state < TABLE_STATE_PLAYING)
    .order_by(tables.c.id)
    .with_for_update()
)
# A tournament's table has a row for every seat.
_PROGRESS = Statement(
    select(
        *tables.c["id", "state", "score", "result", "lost"],
        func.array_agg(aggregate_order_by(places.c.player_id, places.c.seat)),
        func.array_agg(places.c.seat).filter(~places.c.kept),
    )
    .outerjoin_from(
        tables, places, (places.c.table_id == tables.c.id) & (tables.c.state == TABLE_STATE_GATHERING)
    )
    .where(among_many(tables.c.id))
    .group_by(tables.c.id)
)
_SHARED = ("rules", "clock", "tournament_id", "club_id", "ends_at", "rated", "drawn_seats")
_ADD_TABLES = Statement(
    insert(tables).from_select(
        ["id", "state", "origin", "practice", "public", "has_talk", *_SHARED],
        select(
            func.unnest(bindparam("ids", type_=ARRAY(Text))),
            *(literal(TABLE_STATE_GATHERING), literal(Origin.TOURNAMENT.value), false(), true(), false()),
            *(bindparam(f"new_{name}", type_=tables.c[name].type) for name in _SHARED),
        ),
    )
)
_KEEP_PLACES = Statement(
    insert(places).from_select(
        ["table_id", "seat", "player_id", "kept"],
        select(
            func.unnest(bindparam("ids", type_=ARRAY(Text))),
            func.unnest(bindparam("seats", type_=ARRAY(SmallInteger))),
            func.unnest(bindparam("players", type_=ARRAY(Text))),
            true(),
        ),
    )
)


class Progress(NamedTuple):
    id: str
    state: int
    score: list[int] | None
    # An encoded MatchSummary.
    result: bytes | None
    lost: bool
    # Only while it gathers: whose each seat is, and the seats at which they have sat down.
    player_ids: list[str | None]
    taken_seats: list[int] | None


async def lock_and_read(db: AsyncConnection, ids: list[str]) -> list[Progress]:
    """Locks the tables whose match has not started, so that nobody sits down at them, and reads them all."""
    await _LOCK_UNSTARTED.run(db, ids=many(ids))
    return [Progress(*row) for row in await _PROGRESS.rows(db, ids=many(ids))]


async def add_tables(
    db: AsyncConnection,
    like: Table,
    player_ids: Mapping[str, Sequence[str]],
    ends_at: datetime | None,
    drawn_seats: list[int] | None = None,
) -> None:
    """Opens a table for each id, with the settings of `like` and with its seats kept for those players."""
    await _ADD_TABLES.run(
        db,
        ids=list(player_ids),
        new_rules=like.rules.SerializeToString(),
        new_clock=like.clock.SerializeToString(),
        new_tournament_id=like.tournament_id,
        new_club_id=like.club_id or None,
        new_ends_at=ends_at,
        new_rated=like.rated,
        new_drawn_seats=drawn_seats,
    )
    kept = [(table_id, *place) for table_id, theirs in player_ids.items() for place in enumerate(theirs)]
    ids, seats, players = map(list, zip(*kept, strict=True))
    await _KEEP_PLACES.run(db, ids=ids, seats=seats, players=players)
