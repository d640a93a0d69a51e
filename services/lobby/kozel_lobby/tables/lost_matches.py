"""Brings the lobby's tables and Redis's back into agreement, after Redis is wiped or restored from a copy.

A table is marked as playing only after Redis has its match, and Redis keeps the match or its result until the
lobby has marked it as finished. So a playing table of which Redis has neither shows a loss. An outage never
looks like that: then there is no answer, and nothing is done.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.v1.queue_pb2 import WAIT_NOTE_KIND_MATCH_LOST
from kozel_api.refusal import RefusedError
from kozel_lobby import metrics
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import notes, seating, store
from kozel_lobby.tables.finishing import finish_matches
from kozel_lobby.tables.seat_changes import announce_table
from kozel_lobby.tables.table_service import TableService
from kozel_runtime.jobs import stepwise
from kozel_runtime.logs import log

CHECK_SECONDS = 5
# A table must be missing this long, so that a last result can reach NATS and a failover can settle.
_MISSING_SECONDS = 12
_TABLES_AT_ONCE = 64


class LostMatches:
    def __init__(
        self,
        stores: Stores,
        table_service: TableService,
        rating: RatingClient,
        catch_up_with_results: Callable[[], Awaitable[None]],
        time_scale: float,
    ) -> None:
        self._stores = stores
        self._table_service = table_service
        self._rating = rating
        self._catch_up_with_results = catch_up_with_results
        self._scale = time_scale
        self._missing_since: dict[str, float] = {}
        self._unlisted: set[str] = set()

    async def check(self) -> None:
        async with self._stores.connection() as db:
            playing = await store.playing_ids(db)
        found = await self._table_service.compare(playing)
        now = time.monotonic()
        self._missing_since = {one: self._missing_since.get(one, now) for one in found.missing_ids}
        due_at = now - _MISSING_SECONDS * self._scale
        if gone := [one for one, since in self._missing_since.items() if since <= due_at]:
            await self._catch_up_with_results()
            for start in stepwise(range(0, len(gone), _TABLES_AT_ONCE)):
                await self._close(gone[start : start + _TABLES_AT_ONCE])
        # One that is seen only once has merely started since the list was read.
        unlisted, self._unlisted = (
            self._unlisted.intersection(found.other_live_ids),
            set(found.other_live_ids),
        )
        if unlisted:
            await self._end_revived(unlisted)

    async def _close(self, table_ids: Sequence[str]) -> None:
        """Finishes the tables with the results that the archive has, and the others as lost."""
        summaries = await asyncio.gather(*map(self._rating.summary, table_ids))
        if archived := [MatchResult(summary=summary) for summary in summaries if summary]:
            await finish_matches(self._stores, archived)
        async with self._stores.change() as change:
            lost = await store.find_tables(change.db, await store.mark_lost(change.db, table_ids))
            to_tell = []
            for table in lost:
                announce_table(change, table, player_ids := seating.seated_ids(table))
                to_tell += [notes.Note(one, WAIT_NOTE_KIND_MATCH_LOST, table.id) for one in player_ids]
            await notes.add(change, to_tell)
        if lost:
            metrics.MATCHES_LOST.inc(len(lost))
            log.error("Redis has lost matches, which are now closed", tables=[table.id for table in lost])

    async def _end_revived(self, live_ids: Collection[str]) -> None:
        """Ends the matches that an older copy has brought back after their end, since they hold seats."""
        async with self._stores.connection() as db:
            finished = await store.finished_among(db, live_ids)
        for table_id in stepwise(finished):
            with suppress(RefusedError):
                await self._table_service.abandon(table_id)
