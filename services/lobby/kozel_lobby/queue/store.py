"""The queue is in PostgreSQL, so that leaving it and sitting at a table are one transaction.

Whoever changes it holds `lock`, with one exception: a ready check that all four have confirmed belongs to
its table, and is changed only under that table's lock, by `handlers`.
"""

import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Integer,
    Select,
    Text,
    bindparam,
    delete,
    func,
    literal,
    select,
    text,
    update,
)
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import QueueLength
from kozel.v1.people_pb2 import REGARD_BLOCKED
from kozel_lobby.people.schema import pairs, regards
from kozel_lobby.queue.matching import Blocks, Seating
from kozel_lobby.queue.schema import queue
from kozel_lobby.storage.queries import among, among_given, seconds_since

_LOCK = zlib.crc32(b"kozel/lobby/queue")
_IS_COUNTED = queue.c.online & queue.c.check_id.is_(None)
ANYBODY_QUEUED = select(queue.c.player_id)
_QUEUED = select(queue.c.player_id).where(among_given(queue.c.player_id))
_END_CHECK = (
    delete(queue).where(queue.c.check_id == bindparam("check")).returning(seconds_since(queue.c.joined_at))
)


class QueueEntry(NamedTuple):
    player_id: str
    pair_id: str | None
    variant: str
    rated: bool
    points: int
    online: bool
    joined_at: datetime
    started_by: str | None
    check_id: str | None
    seat: int | None
    confirmed: bool
    confirm_by: datetime | None
    waited: float
    # Negative while there is still time to confirm.
    overdue: float | None


_ENTRIES: Select[*tuple[Any, ...]] = select(
    *(queue.c[name] for name in QueueEntry._fields[:-2]),
    seconds_since(queue.c.joined_at),
    seconds_since(queue.c.confirm_by),
)


async def lock(db: AsyncConnection) -> None:
    # Those who wait hold connections, which other requests need.
    await db.execute(text("SET LOCAL lock_timeout = '3s'"))
    await db.execute(select(func.pg_advisory_xact_lock(_LOCK)))


async def try_lock(db: AsyncConnection) -> bool:
    return bool(await db.scalar(select(func.pg_try_advisory_xact_lock(_LOCK))))


async def queued_ids(db: AsyncConnection) -> set[str]:
    return set(await db.scalar(select(func.array_agg(queue.c.player_id))) or ())


async def in_parted_pairs(db: AsyncConnection) -> Sequence[str]:
    return (
        await db.scalars(
            select(queue.c.player_id).join(pairs, queue.c.pair_id == pairs.c.id).where(pairs.c.parted)
        )
    ).all()


async def everyone(db: AsyncConnection) -> list[QueueEntry]:
    return [QueueEntry(*row) for row in await db.execute(_ENTRIES)]


async def entries_linked_to(db: AsyncConnection, player_ids: Collection[str]) -> list[QueueEntry]:
    """Returns these players' entries, with those of their partners and of their ready checks."""
    theirs = queue.alias()
    query = _ENTRIES.join_from(
        theirs,
        queue,
        (queue.c.player_id == theirs.c.player_id)
        | (queue.c.pair_id == theirs.c.pair_id)
        | (queue.c.check_id == theirs.c.check_id),
    )
    rows = await db.execute(query.where(among(theirs.c.player_id, player_ids)))
    return list({row.player_id: QueueEntry(*row) for row in rows}.values())


async def queued_among(db: AsyncConnection, player_ids: Collection[str]) -> Sequence[str]:
    return (await db.scalars(_QUEUED, {"ids": list(player_ids)})).all()


async def lengths(db: AsyncConnection) -> list[QueueLength]:
    which = queue.c["variant", "rated"]
    rows = await db.execute(select(*which, func.count()).where(_IS_COUNTED).group_by(*which).order_by(*which))
    return [QueueLength(variant=row.variant, rated=row.rated, players=row[-1]) for row in rows]


async def blocks_in_queue(db: AsyncConnection) -> Blocks:
    queued = select(queue.c.player_id)
    query = select(*regards.c["player_id", "other_id"]).where(
        regards.c.regard == REGARD_BLOCKED, regards.c.player_id.in_(queued), regards.c.other_id.in_(queued)
    )
    blocks = defaultdict(set)
    for one, other in await db.execute(query):
        blocks[one].add(other)
        blocks[other].add(one)
    return dict(blocks)


async def add(db: AsyncConnection, player_ids: Collection[str], **values: object) -> None:
    await db.execute(insert(queue).values([{"player_id": player_id, **values} for player_id in player_ids]))


async def remove(db: AsyncConnection, player_ids: Collection[str]) -> None:
    if player_ids:
        await db.execute(delete(queue).where(among(queue.c.player_id, player_ids)))


async def release(db: AsyncConnection, player_ids: Collection[str]) -> None:
    """Returns the players from a ready check to the places that they had."""
    await _set(db, player_ids, check_id=None, seat=None, confirmed=False, confirm_by=None)


async def set_online(db: AsyncConnection, player_ids: Collection[str], online: bool) -> None:
    await _set(db, player_ids, online=online)


async def confirm(db: AsyncConnection, player_id: str) -> None:
    await _set(db, [player_id], confirmed=True)


async def begin_checks(db: AsyncConnection, checks: Mapping[str, Seating], seconds: float) -> None:
    seats = (
        func.unnest(
            literal([player_id for seating in checks.values() for player_id in seating], ARRAY(Text)),
            literal([check_id for check_id in checks for _ in range(4)], ARRAY(Text)),
            literal([0, 1, 2, 3] * len(checks), ARRAY(Integer)),
        )
        .table_valued("player_id", "check_id", "seat")
        .render_derived()
    )
    confirm_by = func.clock_timestamp() + timedelta(seconds=seconds)
    rows = update(queue).where(queue.c.player_id == seats.c.player_id)
    await db.execute(rows.values(check_id=seats.c.check_id, seat=seats.c.seat, confirm_by=confirm_by))


async def extend_checks(db: AsyncConnection, seconds: float) -> None:
    """Gives each ready check that somebody has yet to confirm at least so many more seconds."""
    others = queue.alias()
    is_open = queue.c.check_id.in_(select(others.c.check_id).where(~others.c.confirmed))
    confirm_by = func.greatest(queue.c.confirm_by, func.clock_timestamp() + timedelta(seconds=seconds))
    await db.execute(update(queue).where(is_open).values(confirm_by=confirm_by))


async def end_check(db: AsyncConnection, check_id: str) -> Sequence[float]:
    """Takes a started match's players out of the queue, and returns how long each had waited."""
    return (await db.scalars(_END_CHECK, {"check": check_id})).all()


async def fail_check(db: AsyncConnection, check_id: str, busy_ids: Collection[str]) -> None:
    """Makes the ready check lapse, as if those who are busy had not confirmed in time."""
    is_free: ColumnElement[bool] = ~among(queue.c.player_id, busy_ids)
    await db.execute(
        update(queue).where(queue.c.check_id == check_id).values(confirmed=is_free, confirm_by=func.now())
    )


async def _set(db: AsyncConnection, player_ids: Collection[str], **values: object) -> None:
    if player_ids:
        await db.execute(update(queue).where(among(queue.c.player_id, player_ids)).values(values))
