from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import lobby_pb2
from kozel.v1.lobby_pb2 import Table
from kozel.v1.player_pb2 import Player
from kozel.v1.rules_pb2 import Clock, Rules
from kozel_lobby.schema import places, players, tables


async def find_table(db: AsyncConnection, table_id: str, *, lock: bool = False) -> Table | None:
    if lock:
        # A statement of its own, so that the next sees the places as whoever had the lock left them.
        await db.execute(select(tables.c.id).where(tables.c.id == table_id).with_for_update())
    return next(iter(await _find(db, tables.c.id == table_id)), None)


async def unfinished_tables_of(db: AsyncConnection, player_id: str) -> list[Table]:
    sits_at = tables.c.id.in_(select(places.c.table_id).where(places.c.player_id == player_id))
    return await _find(db, sits_at & (tables.c.state != lobby_pb2.TABLE_STATE_FINISHED))


async def add_table(db: AsyncConnection, table: Table) -> None:
    rules, clock = table.rules.SerializeToString(), table.clock.SerializeToString()
    await db.execute(
        insert(tables).values(
            id=table.id, state=table.state, rules=rules, clock=clock, practice=table.practice
        )
    )


async def save_seating(db: AsyncConnection, table: Table) -> None:
    """A table at which nobody sits is deleted."""
    seated = [
        {"table_id": table.id, "seat": seat, "player_id": place.player.id}
        for seat, place in enumerate(table.places)
        if place.HasField("player")
    ]
    if not seated:
        await db.execute(delete(tables).where(tables.c.id == table.id))
        return
    await db.execute(delete(places).where(places.c.table_id == table.id))
    await db.execute(insert(places).values(seated))
    await set_state(db, table.id, table.state)


async def set_state(db: AsyncConnection, table_id: str, state: lobby_pb2.TableState.ValueType) -> None:
    await db.execute(update(tables).where(tables.c.id == table_id).values(state=state))


async def seconds_since_opening(db: AsyncConnection, table_id: str) -> float:
    age = func.extract("epoch", func.now() - tables.c.created_at)
    return float((await db.execute(select(age).where(tables.c.id == table_id))).scalar_one())


async def starting_table_ids(db: AsyncConnection) -> Sequence[str]:
    """Those that nobody is starting at this moment."""
    query = (
        select(tables.c.id)
        .where(tables.c.state == lobby_pb2.TABLE_STATE_STARTING)
        .order_by(tables.c.created_at)
    )
    return (await db.scalars(query.limit(100).with_for_update(skip_locked=True))).all()


async def delete_gathering_older_than(db: AsyncConnection, age: timedelta) -> Sequence[str]:
    is_stale = (tables.c.state == lobby_pb2.TABLE_STATE_GATHERING) & (tables.c.created_at < func.now() - age)
    return (await db.scalars(delete(tables).where(is_stale).returning(tables.c.id))).all()


async def _find(db: AsyncConnection, which: ColumnElement[bool]) -> list[Table]:
    seated = tables.join(places).join(players)
    query = select(tables, places.c.seat, places.c.player_id, players.c.name).select_from(seated).where(which)
    found: dict[str, Table] = {}
    for row in await db.execute(query.order_by(tables.c.created_at.desc())):
        if row.id not in found:
            rules = Rules.FromString(row.rules)
            found[row.id] = Table(
                id=row.id,
                state=row.state,
                rules=rules,
                clock=Clock.FromString(row.clock),
                practice=row.practice,
                places=(lobby_pb2.Place(bot=row.practice and seat > 0) for seat in range(rules.players)),
            )
        found[row.id].places[row.seat].player.CopyFrom(Player(id=row.player_id, name=row.name))
    return list(found.values())
