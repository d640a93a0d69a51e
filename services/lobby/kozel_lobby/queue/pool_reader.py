"""Reads the pool from PostgreSQL and Redis into the objects of `pool.model`."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import exists, func, or_, select, true, union
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, Table
from kozel_lobby.queue import call_requests, check_store, store
from kozel_lobby.queue.check_store import MemberRow
from kozel_lobby.queue.matching import Party
from kozel_lobby.queue.pool.model import Check, Game, Member, Pool, Seeker, Waiter, WaitingTable, games_of
from kozel_lobby.queue.schema import check_members, queue
from kozel_lobby.queue.store import QueueEntry
from kozel_lobby.storage.queries import seconds_since
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import schema, seat_waits, seating
from kozel_lobby.tables.rows import TABLES, table_of
from kozel_lobby.tables.schema import places, tables
from kozel_lobby.tables.settings import is_standard
from kozel_lobby.tables.store import IS_IN_HALL
from kozel_runtime.stores.statements import Statement

# A pass considers this many of the hall's tables, the newest first.
MAX_TABLES = 100

_IS_GATHERING = tables.c.state == TABLE_STATE_GATHERING
_HELD_TABLES = select(tables.c.id).where(
    _IS_GATHERING, tables.c.awaits_callers | tables.c.held_for.is_not(None)
)
# Somebody's request to be called has run out, or they have accepted a game for two or three.
_WITH_DUE_WAITS = select(schema.seat_waits.c.table_id).where(
    (schema.seat_waits.c.call_until < func.now()) | schema.seat_waits.c.small_game_at.is_not(None),
    seat_waits.IS_CURRENT,
)
_TABLE_IDS = union(
    select(tables.c.id)
    .where(IS_IN_HALL)
    .order_by(tables.c.created_at.desc())
    .limit(MAX_TABLES)
    .correlate(None),
    _HELD_TABLES.correlate(None),
    _WITH_DUE_WAITS,
    select(check_members.c.check_id).where(check_members.c.at_table),
    select(check_members.c.from_table_id),
).subquery()
_IDS = Statement(
    select(
        func.array(select(queue.c.player_id).scalar_subquery()).label("queued"),
        func.array(
            select(places.c.player_id).where(places.c.table_id.in_(select(_TABLE_IDS))).scalar_subquery()
        ).label("seated"),
        exists(select(check_members.c.player_id)).label("has_checks"),
    )
)
_TABLES = Statement(
    TABLES.add_columns(seconds_since(tables.c.created_at).label("age"))
    .where(_IS_GATHERING, tables.c.id.in_(select(_TABLE_IDS)))
    .order_by(tables.c.created_at)
)
_NOW = Statement(select(func.clock_timestamp()))

# The job poller runs these. With nobody in the queue, tables can still fill each other if four sit at them.
POOL_WORK = select(true()).where(
    or_(*(one.exists() for one in (select(queue), select(check_members), _HELD_TABLES, _WITH_DUE_WAITS)))
)
FOUR_IN_HALL = select(places.c.player_id).join(tables).where(IS_IN_HALL).offset(3)


class PresenceSample(NamedTuple):
    """Who was waiting and who was online, before the transaction that reads the pool."""

    queued_ids: set[str]
    seated_ids: set[str]
    # When it was taken, by `time.time()`.
    at: float
    # When each of those who are online was last heard of.
    heard_at: dict[str, float]


class Snapshot(NamedTuple):
    """The pool, and the rows that it was made from. The pool's times are divided by the time scale."""

    pool: Pool
    now: float
    tables: Mapping[str, Table]
    members: Sequence[MemberRow]
    # False if a table has filled since the sample, so that it is not known who at it is away.
    has_all_presence: bool


class PoolReader:
    def __init__(self, stores: Stores, time_scale: float) -> None:
        self._stores = stores
        self._scale = time_scale

    async def sample_presence(self) -> PresenceSample | None:
        """Reads who is waiting and who of them is online. Returns None if the pool is empty."""
        async with self._stores.connection() as db:
            row = await _IDS.first(db)
        if not any(row):
            return None
        queued, seated = set(row.queued), set(row.seated)
        return PresenceSample(
            queued, seated, time.time(), await self._stores.presence.heard_at(queued | seated)
        )

    async def read(
        self,
        db: AsyncConnection,
        sample: PresenceSample,
        entries: Sequence[QueueEntry],
        playing_ids: Set[str],
    ) -> Snapshot:
        """Reads the pool. Those seated who are playing at another table count as away, and are not called."""
        members, table_rows = await check_store.everyone(db), await _TABLES.rows(db)
        stored = {row.id: table_of(row) for row in table_rows}
        waits = {
            (row.player_id, row.table_id): row
            for row in (await seat_waits.at_tables(db, stored) if stored else ())
        }
        seated_ids = {player_id for table in stored.values() for player_id in seating.seated_ids(table)}
        now = (await _NOW.scalar(db)).timestamp() / self._scale
        heard = self._heard(sample, now, entries, seated_ids, members)

        def seat(table: Table, player_id: str) -> Waiter:
            waiter = Waiter(
                player_id, table.id, heard_at=None if player_id in playing_ids else heard.get(player_id)
            )
            if row := waits.get((player_id, table.id)):
                self._add_wait(waiter, row)
                waiter.has_declined_move = row.move_declined
            return waiter

        pool = Pool([], {}, self._checks(members), await store.blocks_in_pool(db, seated_ids))
        self._add_queue(pool, entries, heard)
        for row in table_rows:
            table = stored[row.id]
            pool.tables[table.id] = WaitingTable(
                table.id,
                game_at(table),
                [seat(table, place.player.id) if place.player.id else None for place in table.places],
                row.age / self._scale,
                is_in_pool(table),
                seating.needs_everybody(table),
            )
        callers = [waiter for waiter in pool.waiters() if waiter.call_until is not None]
        caller_ids = {waiter.player_id for waiter in callers}
        reachable = await call_requests.reachable_among(db, caller_ids - playing_ids)
        for waiter in callers:
            waiter.is_reachable = waiter.player_id in reachable
        has_all_presence = caller_ids & seated_ids <= sample.queued_ids | sample.seated_ids
        return Snapshot(pool, now, stored, members, has_all_presence)

    def to_time(self, seconds: float) -> datetime:
        return datetime.fromtimestamp(seconds * self._scale, UTC)

    def _seconds(self, moment: datetime | None) -> float | None:
        return None if moment is None else moment.timestamp() / self._scale

    def _heard(
        self,
        sample: PresenceSample,
        now: float,
        entries: Sequence[QueueEntry],
        seated_ids: set[str],
        members: Sequence[MemberRow],
    ) -> dict[str, float]:
        """Returns when each who is online was last heard of, by the database's clock."""
        offset = now - time.time() / self._scale
        heard = {player_id: at / self._scale + offset for player_id, at in sample.heard_at.items()}
        # Whoever has joined or sat down since the sample was taken is online.
        newcomers = (seated_ids | {one.player_id for one in entries if one.online}) - sample.queued_ids
        heard.update(dict.fromkeys(newcomers - sample.seated_ids, now))
        sampled_at = sample.at / self._scale + offset
        for member in members:
            confirmed_at = self._seconds(member.confirmed_at)
            if confirmed_at and (member.player_id in heard or confirmed_at >= sampled_at):
                heard[member.player_id] = max(confirmed_at, heard.get(member.player_id, 0))
        return heard

    def _add_queue(self, pool: Pool, entries: Iterable[QueueEntry], heard: Mapping[str, float]) -> None:
        parties: dict[str, list[QueueEntry]] = defaultdict(list)
        for one in entries:
            parties[one.party_id].append(one)
        for party in parties.values():
            first, last, players = party[0], party[-1], tuple(one.player_id for one in party)
            if first.check_id or first.playing_at or last.playing_at:
                pool.busy.update(players)
                continue
            since, waiters = first.joined_at.timestamp() / self._scale, []
            for one in party:
                waiters.append(waiter := Waiter(one.player_id, "", since, heard.get(one.player_id)))
                if one.call_until or one.called_at or one.small_game_declined or one.small_game_at:
                    self._add_wait(waiter, one)
            games = games_of(first.variant, first.rated, first.any_game, first.accept_casual)
            pool.seekers.append(
                Seeker(Party(first.points, players, first.waited / self._scale), tuple(waiters), games)
            )

    def _add_wait(self, waiter: Waiter, row: Any) -> None:
        waiter.call_until, waiter.called_at = self._seconds(row.call_until), self._seconds(row.called_at)
        waiter.unanswered, waiter.is_idle = row.unanswered, row.idle
        waiter.accepted_small_game_at = self._seconds(row.small_game_at)
        waiter.has_declined_small_game = row.small_game_declined

    def _checks(self, members: Sequence[MemberRow]) -> list[Check]:
        checks: dict[str, Check] = {}
        for row in members:
            game = Game(row.variant, row.rated, row.seats)
            check = Check(
                row.check_id, game, row.at_table, {}, row.complete, row.ready_at_table, row.will_call
            )
            checks.setdefault(row.check_id, check).members[row.player_id] = Member(
                row.player_id,
                row.from_table_id,
                row.asked_at.timestamp() / self._scale,
                row.confirm_by.timestamp() / self._scale,
                row.called,
                row.first_come,
                self._seconds(row.confirmed_at),
                row.declined,
            )
        return list(checks.values())


def game_at(table: Table) -> Game:
    return Game(table.rules.variant, table.rated, len(table.places))


def is_in_pool(table: Table) -> bool:
    is_open = table.state == TABLE_STATE_GATHERING and table.public and not table.tournament_id
    return is_open and is_standard(table) and not seating.kept_for(table)
