from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Text, bindparam, delete, exists, func, select, tuple_, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import arrangement_pb2 as pb
from kozel.v1.lobby_pb2 import TABLE_STATE_UNSPECIFIED
from kozel_api.refusal import not_found
from kozel_lobby.arrangements.arrangement import Arrangement
from kozel_lobby.arrangements.schema import arrangement_players as people
from kozel_lobby.arrangements.schema import arrangements
from kozel_lobby.storage.ids import is_id
from kozel_lobby.storage.queries import among, among_given, among_many, many
from kozel_lobby.tables.schema import places, tables
from kozel_runtime.stores.statements import Statement

# For this long the first page says that an arrangement has ended, unless the player has read it.
NEWS_LIFE = timedelta(days=2)

_PLAYER = bindparam("player", type_=Text)
_CAME, _ANY = people.alias(), people.alias()
_READ = select(
    *arrangements.c["arrangement", "advanced_at"],
    func.clock_timestamp().label("read_at"),
    tables.c.state,
    func.array(
        select(_CAME.c.player_id)
        .where(_CAME.c.arrangement_id == arrangements.c.id, _CAME.c.came_to == arrangements.c.table_id)
        .correlate(arrangements)
        .scalar_subquery()
    ).label("came_ids"),
).outerjoin_from(arrangements, tables, tables.c.id == arrangements.c.table_id)
_IS_THEIRS = (people.c.arrangement_id == arrangements.c.id) & (people.c.player_id == _PLAYER)
_STILL_MATTERS = arrangements.c.ended_at.is_(None) | (
    people.c.has_news & (arrangements.c.ended_at > func.now() - NEWS_LIFE)
)
# A condition on the parameter `player`, for the inbox.
HAS_ARRANGEMENTS = exists().where(_IS_THEIRS, _STILL_MATTERS)
_IS_SEATED = (
    exists()
    .where(places.c.table_id == arrangements.c.table_id, places.c.player_id == _PLAYER, ~places.c.kept)
    .correlate(arrangements)
)
_THESE = Statement(_READ.where(among_many(arrangements.c.id)))
_PLANNED = Statement(
    _READ.add_columns(_IS_SEATED.label("is_seated")).join(people, _IS_THEIRS).where(_STILL_MATTERS)
)
_NOTE_CAME = Statement(
    update(people)
    .where(people.c.arrangement_id == bindparam("arrangement"), among_given(people.c.player_id))
    .values(came_to=bindparam("table"))
)
_NEW = insert(arrangements)
_SAVE = _NEW.on_conflict_do_update(
    index_elements=["id"],
    set_={column.name: _NEW.excluded[column.name] for column in arrangements.c if not column.primary_key},
)


async def find(db: AsyncConnection, ids: Collection[str]) -> list[Arrangement]:
    return [_arrangement_of(row) for row in await _THESE.rows(db, ids=many(filter(is_id, ids)))]


async def get(db: AsyncConnection, arrangement_id: str) -> Arrangement:
    """Returns the arrangement. Raises NOT_FOUND."""
    for found in await find(db, [arrangement_id]):
        return found
    raise not_found("arrangement", reason="arrangement_gone")


async def of_players(
    db: AsyncConnection, player_ids: Collection[str], ended_within: timedelta | None
) -> list[Arrangement]:
    """Returns the players' arrangements in locking order, but none that ended before `ended_within`."""
    query = _READ.where(_has_any_of(player_ids)).order_by(arrangements.c.id)
    if ended_within is not None:
        ended_at = arrangements.c.ended_at
        query = query.where(ended_at.is_(None) | (ended_at > func.now() - ended_within))
    return [_arrangement_of(row) for row in await db.execute(query)]


async def planned_by(db: AsyncConnection, player_id: str) -> list[tuple[Arrangement, bool]]:
    """Returns the arrangements for the player's first page, each with whether they sit at its table."""
    return [(_arrangement_of(row), row.is_seated) for row in await _PLANNED.rows(db, player=player_id)]


async def save(db: AsyncConnection, changed: Sequence[Arrangement]) -> None:
    rows = [
        {
            "id": one.id,
            "arrangement": one.record.SerializeToString(),
            "advanced_at": one.advanced_at,
            "table_id": one.record.table_id or None,
            "ended_at": one.advanced_at if one.has_ended else None,
        }
        for one in changed
    ]
    if rows:
        await db.execute(_SAVE, rows)


async def save_players(db: AsyncConnection, changed: Sequence[Arrangement]) -> None:
    """Stores who plays in arrangements that are new, or have had a substitution."""
    if playing := [(one.id, player_id) for one in changed for player_id in one.player_ids]:
        is_replaced = tuple_(*people.primary_key).not_in(playing)
        await db.execute(
            delete(people).where(among(people.c.arrangement_id, (one.id for one in changed)), is_replaced)
        )
        rows = [{"arrangement_id": one, "player_id": player_id} for one, player_id in playing]
        await db.execute(insert(people).on_conflict_do_nothing(), rows)


async def note_came(db: AsyncConnection, arrangement_id: str, table_id: str, player_ids: list[str]) -> None:
    await _NOTE_CAME.run(db, arrangement=arrangement_id, table=table_id, ids=player_ids)


async def set_news(db: AsyncConnection, arrangement_id: str, player_ids: Collection[str], has: bool) -> None:
    rows = update(people).where(
        people.c.arrangement_id == arrangement_id, among(people.c.player_id, player_ids)
    )
    await db.execute(rows.values(has_news=has))


async def delete_ended(db: AsyncConnection, age: timedelta) -> None:
    await db.execute(delete(arrangements).where(arrangements.c.ended_at < func.now() - age))


def _has_any_of(player_ids: Collection[str]) -> ColumnElement[bool]:
    return arrangements.c.id.in_(select(_ANY.c.arrangement_id).where(among(_ANY.c.player_id, player_ids)))


def _arrangement_of(row: Any) -> Arrangement:
    record = pb.Arrangement.FromString(row.arrangement)
    return Arrangement(
        record, row.read_at, row.advanced_at, row.state or TABLE_STATE_UNSPECIFIED, row.came_ids
    )
