"""The pass over the pool. Every replica runs it, one at a time."""

import asyncio
import time
from collections.abc import Collection, Sequence
from functools import partial

from kozel.v1 import queue_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_SEATED
from kozel.v1.lobby_pb2 import Table
from kozel_lobby import metrics
from kozel_lobby.queue import store
from kozel_lobby.queue.counts import PoolCounts
from kozel_lobby.queue.matching import Seating
from kozel_lobby.queue.pool.clock import (
    CONFIRM_AFTER_OUTAGE_SECONDS,
    CONFIRM_SECONDS,
    VERDICT_DELAY_SECONDS,
    Clock,
)
from kozel_lobby.queue.pool.model import Pool
from kozel_lobby.queue.pool.planning import plan
from kozel_lobby.queue.pool_reader import PoolReader, PresenceSample
from kozel_lobby.queue.pool_writer import PoolWriter
from kozel_lobby.queue.seat_checks import seat_refusals
from kozel_lobby.queue.settling import settle
from kozel_lobby.queue.status import drop
from kozel_lobby.queue.store import QueueEntry
from kozel_lobby.storage import outages
from kozel_lobby.storage.ids import new_table_id
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import notes
from kozel_lobby.tables.grace import LONG_GRACE_SECONDS
from kozel_lobby.tables.matches import Matches
from kozel_lobby.tables.notes import Note
from kozel_lobby.tables.table_service import TableService
from kozel_runtime.contracts.presence import SLOW_SECONDS

LONGEST_WAIT_SECONDS = 3600


class Matchmaker:
    def __init__(
        self,
        stores: Stores,
        table_service: TableService,
        matches: Matches,
        reader: PoolReader,
        counts: PoolCounts,
        time_scale: float,
    ) -> None:
        self._stores = stores
        self._table_service = table_service
        self._matches = matches
        self._reader = reader
        self._counts = counts
        self._scale = time_scale

    async def join_tables(self) -> None:
        """Runs a pass that may merge public tables, if at least four at them are here or can be called."""
        if sum((await self._counts.census()).everybody) >= 4:
            await self.run_pass()

    async def run_pass(self) -> None:
        """Drops whoever has run out of time, takes ready checks a step on, and begins new ones."""
        began = time.monotonic()
        uptime = await self._extend_plain_checks()
        if (sample := await self._reader.sample_presence()) is None:
            return
        # While no match can start, everybody keeps their place.
        await self._table_service.check_seat("")
        playing_ids = await self._playing_among(sample.seated_ids)
        async with self._stores.change() as change:
            await store.lock(change.db)
            pool, full = await self._match(change, sample, playing_ids, uptime)
        metrics.PASS_SECONDS.observe(time.monotonic() - began)
        await asyncio.gather(*map(self._matches.start_if_full, full))
        if any(check.is_complete for check in pool.checks):
            await settle(self._stores)

    async def _extend_plain_checks(self) -> outages.Uptime:
        """Gives plain checks back the time that an outage or our slowness took, and returns the uptime."""
        async with self._stores.transaction() as db:
            uptime = await outages.read_uptime(db)
            seconds_owed = max(
                CONFIRM_AFTER_OUTAGE_SECONDS * self._scale - uptime.seconds_up,
                CONFIRM_SECONDS * self._scale - uptime.seconds_since_slow,
            )
            if seconds_owed > 0:
                await store.lock(db)
                await store.extend_checks(db, seconds_owed)
        return uptime

    async def _playing_among(self, player_ids: Collection[str]) -> set[str]:
        refusals = await seat_refusals(self._stores, self._table_service, player_ids) if player_ids else {}
        return {player_id for player_id, one in refusals.items() if one.code == ERROR_CODE_ALREADY_SEATED}

    async def _match(
        self, change: Change, sample: PresenceSample, playing_ids: set[str], uptime: outages.Uptime
    ) -> tuple[Pool, list[Table]]:
        """Returns the pool as the pass leaves it, and the tables that it has filled."""
        entries = await self._drop_lapsed(change, await store.everyone(change.db), uptime)
        snapshot = await self._reader.read(change.db, sample, entries, playing_ids)
        pool, now, scale = snapshot.pool, snapshot.now, self._scale
        await _store_who_is_online(change, entries, pool)
        clock = Clock(
            now,
            uptime.worked_at / scale,
            now - uptime.seconds_up / scale,
            now - uptime.seconds_since_slow / scale,
        )
        decided = plan(pool, clock, new_table_id)
        writer = PoolWriter(change, snapshot, decided, self._reader.to_time)
        if not (snapshot.has_all_presence and await writer.lock_tables()):
            # Somebody has just sat down or stood up, which the next pass will see.
            return pool, []
        self._counts.keep(pool, now)
        await self._begin_plain_checks(change, decided.plain_checks)
        return pool, await writer.write()

    async def _drop_lapsed(
        self, change: Change, everyone: Sequence[QueueEntry], uptime: outages.Uptime
    ) -> Sequence[QueueEntry]:
        """Ends the plain checks and the waits whose time had run out. Returns the entries that are left."""
        db, missed, over = change.db, [], []
        callers = {one.party_id for one in everyone if one.call_until}
        has_had_grace = uptime.seconds_up >= LONG_GRACE_SECONDS * self._scale
        for one in everyone:
            if one.confirm_by:
                verdict_at = one.confirm_by.timestamp() + VERDICT_DELAY_SECONDS * self._scale
                if not one.confirmed and verdict_at <= uptime.worked_at:
                    missed.append(one)
            elif has_had_grace and one.waited >= LONGEST_WAIT_SECONDS and not one.playing_at:
                is_over = one.joined_at.timestamp() + LONGEST_WAIT_SECONDS <= uptime.worked_at
                if is_over and one.party_id not in callers:
                    over.append(one.player_id)
        # An older replica puts those who have asked to be called in plain checks too.
        idle = {one.player_id for one in missed if one.call_until}
        broken = {one.check_id for one in missed if one.call_until}
        gone = [one.player_id for one in missed if not one.call_until]
        await drop(change, everyone, {*gone, *over, *await store.in_parted_pairs(db)})
        released = [one.player_id for one in everyone if one.check_id in broken]
        await store.release(db, released)
        await store.update_entries(db, idle, idle=True)
        await notes.add(change, [Note(one, pb.WAIT_NOTE_KIND_MISSED_CHECK) for one in gone])
        await notes.add(change, [Note(one, pb.WAIT_NOTE_KIND_WAIT_OVER) for one in over])
        change.notice.changed_inboxes.extend(released)
        if any(one.playing_at for one in everyone):
            change.notice.changed_inboxes.extend(await store.end_small_games(db))
        # Every change to an entry is in the notice, so with an empty one the entries are as they were read.
        return await store.everyone(db) if change.notice.changed_inboxes else everyone

    async def _begin_plain_checks(self, change: Change, seatings: Sequence[Seating]) -> None:
        if checks := {new_table_id(): seating for seating in seatings}:
            change.after_commit.append(partial(self._note_if_late, time.monotonic()))
            await store.begin_checks(change.db, checks, CONFIRM_SECONDS * self._scale)
            change.notice.changed_inboxes.extend(player_id for seating in seatings for player_id in seating)

    async def _note_if_late(self, began_checks: float) -> None:
        """Records slowness if the notice of new ready checks went out late, which extends their deadlines."""
        if time.monotonic() - began_checks > SLOW_SECONDS:
            async with self._stores.connection() as db:
                await outages.note_slowness(db)


async def _store_who_is_online(change: Change, entries: Sequence[QueueEntry], pool: Pool) -> None:
    here = {player_id for seeker in pool.seekers if seeker.is_here for player_id in seeker.party.players}
    changed = [one for one in entries if not one.check_id and one.online != (one.player_id in here)]
    for is_online in (True, False):
        player_ids = [one.player_id for one in changed if one.online != is_online]
        await store.update_entries(change.db, player_ids, online=is_online)
    change.notice.changed_inboxes.extend(one.player_id for one in changed)
