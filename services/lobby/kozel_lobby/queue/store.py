"""The queue is in PostgreSQL, so that leaving it and sitting at a table are one transaction.

Whoever changes it holds `lock`, with one exception: a ready check that all four have confirmed belongs to
its table, and is changed only under that table's lock, by `handlers`.
"""

import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Integer,
    Select,
    Text,
    bindparam,
    delete,
    exists,
    func,
    literal,
    select,
    text,
    true,
    union_all,
    update,
)
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import TABLE_STATE_FINISHED, QueueLength
from kozel.v1.people_pb2 import REGARD_BLOCKED
from kozel_lobby.people.schema import pairs, regards
from kozel_lobby.queue.matching import Blocks, Seating
from kozel_lobby.queue.pool.model import POINTS_AT_A_TABLE, Game
from kozel_lobby.queue.schema import check_members, queue
from kozel_lobby.storage.queries import among, among_given, seconds_since
from kozel_lobby.tables.schema import tables
from kozel_runtime.stores.statements import Statement


class Search(NamedTuple):
    # The player who asks for it, and then any partner.
    party: tuple[str, ...]
    pair_id: str | None
    variant: str
    rated: bool
    any_game: bool
    accept_casual: bool

    @property
    def subject_id(self) -> str:
        """The pair or the player whose rating counts."""
        return self.pair_id or self.party[0]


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
    any_game: bool
    accept_casual: bool
    call_until: datetime | None
    called_at: datetime | None
    unanswered: int
    idle: bool
    small_game_at: datetime | None
    small_game_declined: bool
    playing_at: str | None
    waited: float
    # Negative while there is still time to confirm.
    overdue: float | None

    @property
    def party_id(self) -> str:
        """The id that a pair's two entries share, or else the player's."""
        return self.pair_id or self.player_id


_ENTRIES: Select[*tuple[Any, ...]] = select(
    *(queue.c[name] for name in QueueEntry._fields[:-2]),
    seconds_since(queue.c.joined_at).label("waited"),
    seconds_since(queue.c.confirm_by).label("overdue"),
)
_theirs, _others = queue.alias(), queue.alias()
_LINKED = Statement(
    union_all(
        *(
            _ENTRIES.join_from(_theirs, queue, queue.c[link] == _theirs.c[link]).where(
                among_given(_theirs.c.player_id)
            )
            for link in ("player_id", "pair_id", "check_id")
        )
    )
)
_EVERYONE = Statement(_ENTRIES)
# The entry of `player`, how many have confirmed its plain ready check, and whether it is in another kind.
PLACE = _ENTRIES.add_columns(
    select(func.count())
    .where(_others.c.check_id == queue.c.check_id, _others.c.confirmed)
    .scalar_subquery()
    .label("confirmations"),
    exists()
    .where(check_members.c.player_id == queue.c.player_id, check_members.c.from_table_id == "")
    .where(check_members.c.asked_at >= queue.c.joined_at)
    .label("is_member"),
).where(queue.c.player_id == bindparam("player"))
_PLACE = Statement(PLACE)
_QUEUED = Statement(select(queue.c.player_id, queue.c.playing_at).where(among_given(queue.c.player_id)))
_LENGTHS = Statement(
    select(*queue.c["variant", "rated"], func.count())
    .where(queue.c.online, queue.c.check_id.is_(None))
    .group_by(*queue.c["variant", "rated"])
    .order_by(*queue.c["variant", "rated"])
)
# The wait for the lock is short, since whoever waits holds a connection that other requests need.
_LOCK = Statement(
    text(
        "SELECT set_config('lock_timeout', '3s', true), "
        f"pg_advisory_xact_lock({zlib.crc32(b'kozel/lobby/queue')}) IS NULL"
    )
)
_NEW_COLUMNS = ("player_id", *Search._fields[1:], "points", "online", "started_by")
_ADD = Statement(
    insert(queue).from_select(
        _NEW_COLUMNS,
        select(*(func.unnest(bindparam(name, type_=ARRAY(queue.c[name].type))) for name in _NEW_COLUMNS)),
    )
)
_CONFIRM = Statement(update(queue).where(among_given(queue.c.player_id)).values(confirmed=true()))
_END_CHECK = Statement(
    delete(queue).where(queue.c.check_id == bindparam("check")).returning(seconds_since(queue.c.joined_at))
)
# The deadline of a ready check whose match could not start. Nothing extends it.
_FAILED = datetime(2000, 1, 1, tzinfo=UTC)


class Newcomers:
    """Gathers new entries, to store them with one statement."""

    def __init__(self, points: Mapping[tuple[str, str], int], online: Collection[str]) -> None:
        self._points = points
        self._online = online
        self._rows: list[tuple[Any, ...]] = []

    def add(self, search: Search) -> None:
        party, points = search.party, self._points[search.variant, search.subject_id]
        online = all(one in self._online for one in party)
        self._rows += [(player_id, *search[1:], points, online, party[0]) for player_id in party]

    async def store(self, db: AsyncConnection) -> None:
        # Each row locks its player, and players are locked by id.
        rows, self._rows = sorted(self._rows), []
        if rows:
            await _ADD.run(db, **dict(zip(_NEW_COLUMNS, map(list, zip(*rows, strict=True)), strict=True)))


async def lock(db: AsyncConnection) -> None:
    await _LOCK.run(db)


async def in_parted_pairs(db: AsyncConnection) -> Sequence[str]:
    query = select(queue.c.player_id).join(pairs, queue.c.pair_id == pairs.c.id).where(pairs.c.parted)
    return (await db.scalars(query)).all()


async def everyone(db: AsyncConnection) -> list[QueueEntry]:
    return list(map(QueueEntry._make, await _EVERYONE.rows(db)))


async def entries_linked_to(db: AsyncConnection, player_ids: Collection[str]) -> list[QueueEntry]:
    """Returns these players' entries, with those of their partners and of their ready checks."""
    rows = await _LINKED.rows(db, ids=list(player_ids))
    return list({row.player_id: QueueEntry(*row) for row in rows}.values())


async def place_row(db: AsyncConnection, player_id: str) -> Any:
    """Returns the player's row of `PLACE`, or None."""
    return await _PLACE.first(db, player=player_id)


async def queued_among(db: AsyncConnection, player_ids: Collection[str]) -> dict[str, str | None]:
    """Returns those of the players who are in the queue, each with their `playing_at`."""
    return dict(await _QUEUED.rows(db, ids=list(player_ids)))


async def lengths(db: AsyncConnection) -> list[QueueLength]:
    return [
        QueueLength(variant=variant, rated=rated, players=players)
        for variant, rated, players in await _LENGTHS.rows(db)
    ]


async def blocks_in_pool(db: AsyncConnection, seated_ids: Collection[str]) -> Blocks:
    queued = union_all(select(queue.c.player_id), select(func.unnest(literal(list(seated_ids), ARRAY(Text)))))
    query = select(*regards.c["player_id", "other_id"]).where(
        regards.c.regard == REGARD_BLOCKED, regards.c.player_id.in_(queued), regards.c.other_id.in_(queued)
    )
    blocks = defaultdict(set)
    for one, other in await db.execute(query):
        blocks[one].add(other)
        blocks[other].add(one)
    return dict(blocks)


async def remove(db: AsyncConnection, player_ids: Collection[str]) -> None:
    if player_ids:
        await db.execute(delete(queue).where(among(queue.c.player_id, player_ids)))


async def release(db: AsyncConnection, player_ids: Collection[str]) -> None:
    """Returns the players from a ready check to the places that they had."""
    await update_entries(db, player_ids, check_id=None, seat=None, confirmed=False, confirm_by=None)


async def add_playing(db: AsyncConnection, player_id: str, game: Game, table_id: str) -> None:
    """Gives a place to somebody who has left a table for a game for two or three, unless they have one."""
    search = {"variant": game.variant, "rated": game.rated, "points": POINTS_AT_A_TABLE}
    entry = insert(queue).values(player_id=player_id, online=False, playing_at=table_id, **search)
    await db.execute(entry.on_conflict_do_nothing())


async def end_small_games(db: AsyncConnection) -> Sequence[str]:
    """Resumes the wait of those whose game for two or three is over or never began, and returns their ids."""
    is_on = exists().where(tables.c.id == queue.c.playing_at, tables.c.state < TABLE_STATE_FINISHED)
    over = update(queue).where(queue.c.playing_at.is_not(None), ~is_on).values(playing_at=None)
    return (await db.scalars(over.returning(queue.c.player_id))).all()


async def confirm(db: AsyncConnection, player_ids: Collection[str]) -> None:
    if player_ids:
        await _CONFIRM.run(db, ids=list(player_ids))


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
    is_open = queue.c.check_id.in_(select(_others.c.check_id).where(~_others.c.confirmed))
    confirm_by = func.greatest(queue.c.confirm_by, func.clock_timestamp() + timedelta(seconds=seconds))
    await db.execute(update(queue).where(is_open, queue.c.confirm_by > _FAILED).values(confirm_by=confirm_by))


async def end_check(db: AsyncConnection, check_id: str) -> Sequence[float]:
    """Takes a started match's players out of the queue, and returns how long each had waited."""
    return [waited for (waited,) in await _END_CHECK.rows(db, check=check_id)]


async def fail_check(db: AsyncConnection, check_id: str, busy_ids: Collection[str]) -> None:
    """Makes the ready check lapse, as if those who are busy had not confirmed in time."""
    is_free: ColumnElement[bool] = ~among(queue.c.player_id, busy_ids)
    await db.execute(
        update(queue).where(queue.c.check_id == check_id).values(confirmed=is_free, confirm_by=_FAILED)
    )


async def update_entries(db: AsyncConnection, player_ids: Collection[str], **values: object) -> None:
    if player_ids:
        await db.execute(update(queue).where(among(queue.c.player_id, player_ids)).values(values))
