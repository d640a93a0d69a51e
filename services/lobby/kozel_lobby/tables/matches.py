"""Having the table service start a full table's match.

A start has three steps, so that no lock is held while the table service is called: take a lease on the
table, make the call, and record what came of it. After a crash the lease runs out and the call is repeated.
"""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.table_pb2 import Setup
from kozel.v1.errors_pb2 import ERROR_CODE_MAINTENANCE, ERROR_CODE_SERVER_FULL
from kozel.v1.lobby_pb2 import TABLE_STATE_PLAYING, TABLE_STATE_STARTING, Table
from kozel.v1.queue_pb2 import WAIT_NOTE_KIND_SEAT_LOST_AWAY
from kozel.v1.table_pb2 import BOT_REASON_PRACTICE, Seat
from kozel_api.refusal import RefusedError
from kozel_api.times import timestamp
from kozel_lobby import metrics
from kozel_lobby.people import pairs
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import notes, seating, start_store, store
from kozel_lobby.tables.events import MatchStarted, QuickMatchFailed
from kozel_lobby.tables.grace import Grace
from kozel_lobby.tables.notes import Note
from kozel_lobby.tables.origin import Origin
from kozel_lobby.tables.seat_changes import announce_table, notify_of_table, stand_up
from kozel_lobby.tables.seat_store import save_seats
from kozel_lobby.tables.start_store import StartLease
from kozel_lobby.tables.table_service import TableService
from kozel_runtime.jobs import stepwise

_NO_ROOM = (ERROR_CODE_SERVER_FULL, ERROR_CODE_MAINTENANCE)
_LEASE_POLL_SECONDS = 0.05


class Matches:
    def __init__(self, stores: Stores, table_service: TableService, grace: Grace) -> None:
        self._stores = stores
        self._table_service = table_service
        self._grace = grace

    async def start_if_full(self, table: Table) -> Table:
        """Tries to start a full table's match, and returns the table. `start_pending` retries a failure."""
        if table.state == TABLE_STATE_STARTING:
            with suppress(RefusedError):
                return await self._start(table.id) or table
        return table

    async def start_pending(self) -> None:
        """Starts the matches that a crash, an outage or a full server has put off."""
        async with self._stores.transaction() as db:
            pending = await start_store.starting_table_ids(db)
        for table_id in stepwise(pending):
            await self._start(table_id)

    async def end_called_off(self) -> None:
        """Ends the matches that tournaments have called off. Each is retried until its result has come."""
        async with self._stores.transaction() as db:
            called_off = await store.sweep_called_off(db)
        for table_id, awarded_to in stepwise(called_off.items()):
            with suppress(RefusedError):
                await self._table_service.end_for_tournament(table_id, awarded_to)

    async def _start(self, table_id: str) -> Table | None:
        """Takes the lease, or waits for whoever has it. Returns the table, or None if it is gone."""
        while True:
            async with self._stores.connection() as db:
                lease = await start_store.take_lease(db, table_id)
                table = await store.find_table(db, table_id)
                if table is None or table.state != TABLE_STATE_STARTING:
                    return table
                if lease:
                    setup = setup_of(table, lease.random_seats or (), lease.ends_at)
                    await _add_pairs(db, setup)
                    break
            await asyncio.sleep(_LEASE_POLL_SECONDS)
        return await self._create_match(table, lease, setup)

    async def _create_match(self, table: Table, lease: StartLease, setup: Setup) -> Table | None:
        try:
            absent = await self._absent_from(table)
            busy = await self._create_over_practice(setup) if absent == set() else ()
        except RefusedError as refusal:
            if lease.origin is Origin.QUEUE and refusal.code in _NO_ROOM:
                # By the time that there is room, the four may have left.
                return await self._record_failure(table, lease)
            await self._postpone(table, lease)
            raise
        if absent is None:
            await self._postpone(table, lease)
            return table
        if absent or busy:
            return await self._record_failure(table, lease, absent=absent, busy=busy)
        return await self._record_start(table, lease)

    async def _create_over_practice(self, setup: Setup) -> Sequence[str]:
        """Starts the match, or returns its players who are in another. Practice gives way to people."""
        busy = await self._table_service.create_match(setup)
        if not busy or setup.practice:
            return busy
        async with self._stores.connection() as db:
            practice = await store.practice_tables_of(db, busy)
        if playing := set(busy).difference(player_id for player_id, _ in practice):
            return list(playing)
        for _, table_id in practice:
            await self._table_service.abandon(table_id)
        return await self._table_service.create_match(setup)

    async def _absent_from(self, table: Table) -> set[str] | None:
        """Returns those without whom the match cannot start, or None while they may be on their way back."""
        if not seating.needs_everybody(table):
            return set()
        absent = await self._grace.absent_among(seating.seated_ids(table))
        # An earlier try may have started the match, and its answer been lost.
        return set() if absent != set() and await self._table_service.is_live(table.id) else absent

    async def _postpone(self, table: Table, lease: StartLease) -> None:
        async with self._stores.transaction() as db:
            await start_store.release_lease(db, table.id, lease)

    async def _record_failure(
        self, table: Table, lease: StartLease, *, absent: Collection[str] = (), busy: Collection[str] = ()
    ) -> Table | None:
        """Stands up those who cannot play, or returns a quick match's players to the queue."""
        async with self._stores.change() as change:
            had_lease = await start_store.release_lease(change.db, table.id, lease)
            stored = await store.find_table(change.db, table.id)
            if not had_lease or stored is None or not _is_still_starting(stored, table):
                return stored
            if lease.origin is not Origin.QUEUE:
                await stand_up(change, stored, unseated := [*absent, *busy])
                if not seating.has_fixed_seats(table):
                    lost = [Note(one, WAIT_NOTE_KIND_SEAT_LOST_AWAY, table.id) for one in unseated]
                    await notes.add(change, lost)
                return stored
            await change.emit(QuickMatchFailed(stored, busy))
            await store.delete_table(change.db, table.id)
            notify_of_table(change, stored)
            return None

    async def _record_start(self, table: Table, lease: StartLease) -> Table | None:
        table.state = TABLE_STATE_PLAYING
        # A quick match's players leave the queue in the same step.
        async with self._stores.change(one_write=lease.origin is not Origin.QUEUE) as change:
            is_recorded = await mark_started(change, table, lease.origin, lease.table_version)
        if not is_recorded:
            async with self._stores.change() as change:
                stored = await store.find_table(change.db, table.id, lock=True)
                if stored is None or stored.state >= TABLE_STATE_PLAYING:
                    return stored
                # An older replica ignores the lease, and may have stood somebody up. The running match wins.
                table.has_talk = stored.has_talk
                await save_seats(change.db, table)
                version = await start_store.version_of(change.db, table.id)
                await mark_started(change, table, lease.origin, version)
        if lease.origin is not Origin.QUEUE and not table.practice:
            metrics.TABLE_WAIT_SECONDS.observe(lease.table_age_seconds)
        return table


async def mark_started(change: Change, table: Table, origin: Origin, version: str) -> bool:
    """Records and announces the match's start. Returns False if the row is no longer at this version."""
    to_be_told = await start_store.mark_playing(change.db, table, version)
    if to_be_told is None:
        return False
    await change.emit(MatchStarted(table, origin))
    announce_table(change, table, seating.seated_ids(table))
    change.notice.changed_inboxes.extend(to_be_told)
    if origin is Origin.QUEUE:
        change.notice.changed_inboxes.extend(seating.seated_ids(table))
    return True


def _is_still_starting(stored: Table, leased: Table) -> bool:
    has_same_players = seating.seated_ids(stored) == seating.seated_ids(leased)
    return stored.state == TABLE_STATE_STARTING and has_same_players


def setup_of(table: Table, random_seats: Collection[int] = (), ends_at: datetime | None = None) -> Setup:
    """Returns what the table service needs in order to start the table's match, but for its pairs."""
    return Setup(
        table_id=table.id,
        rules=table.rules,
        clock=table.clock,
        practice=table.practice,
        bot_level=table.bot_level,
        rated=table.rated,
        public=table.public,
        seats=(
            Seat(bot=BOT_REASON_PRACTICE)
            if place.bot
            else Seat(player=place.player, random_partner=seat in random_seats)
            for seat, place in enumerate(table.places)
        ),
        tournament_id=table.tournament_id,
        ends_at=timestamp(ends_at),
        scores_wanted=table.public or bool(table.club_id),
    )


async def _add_pairs(db: AsyncConnection, setup: Setup) -> None:
    """Names the standing pairs among partners who chose each other."""
    for partners in (setup.seats[0::2], setup.seats[1::2]) if setup.rules.pairs else ():
        may_be_pair = not any(seat.bot or seat.player.guest or seat.random_partner for seat in partners)
        if may_be_pair and (pair := await pairs.pair_between(db, *(seat.player.id for seat in partners))):
            for seat in partners:
                seat.pair.id, seat.pair.name = pair.id, pair.name
