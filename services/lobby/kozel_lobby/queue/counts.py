"""The pool's counts for pages. They cost the same however many ask."""

import asyncio
import math
import time

from kozel.v1.lobby_pb2 import Hall
from kozel.v1.queue_pb2 import PoolCount, SmallGameOffer
from kozel_lobby.queue import store
from kozel_lobby.queue.pool.census import Census, Count
from kozel_lobby.queue.pool.model import Pool
from kozel_lobby.queue.pool_reader import PoolReader
from kozel_lobby.queue.seat_checks import may_be_playing
from kozel_lobby.storage.stores import Stores

# These outlast the gap between passes, so the pool is read for counting only while no pass runs.
_FRESH_SECONDS, _FRESH_SECONDS_IF_BIG = 1.5, 5
_BIG_POOL = 100


class PoolCounts:
    def __init__(self, stores: Stores, reader: PoolReader) -> None:
        self._stores = stores
        self._reader = reader
        self._pool, self._now = _empty_pool(), 0.0
        self._census: Census | None = None
        self._fresh_until = -math.inf
        self._reading = asyncio.Lock()

    def keep(self, pool: Pool, now: float) -> None:
        self._pool, self._now, self._census = pool, now, None
        is_big = len(pool.seekers) + len(pool.busy) > _BIG_POOL
        self._fresh_until = time.monotonic() + (_FRESH_SECONDS_IF_BIG if is_big else _FRESH_SECONDS)

    async def census(self) -> Census:
        """Returns the counts, and reads the pool again if they are old. Raises UNAVAILABLE without Redis."""
        async with self._reading:
            if time.monotonic() > self._fresh_until:
                self.keep(*await self._read())
        if self._census is None:
            self._census = Census(self._pool, self._now)
        return self._census

    async def add_to_hall(self, hall: Hall) -> None:
        census = await self.census()
        hall.pool.CopyFrom(count_to_proto(census.everybody))
        for game in census.games:
            hall.games.add(
                variant=game.variant, rated=game.rated, players=count_to_proto(census.others([game]))
            )

    async def _read(self) -> tuple[Pool, float]:
        if (sample := await self._reader.sample_presence()) is None:
            return _empty_pool(), 0
        async with self._stores.connection() as db:
            # The table service knows exactly who is playing, but a page must not wait for it.
            playing_ids = await may_be_playing(db, sample.seated_ids)
            snapshot = await self._reader.read(db, sample, await store.everyone(db), playing_ids)
        return snapshot.pool, snapshot.now


def count_to_proto(count: Count) -> PoolCount:
    return PoolCount(here=count.here, callable=count.callable)


def small_game_offer(census: Census, player_id: str, has_accepted: bool) -> SmallGameOffer | None:
    """Returns the offer for a player who has waited long enough, or None if nobody would play with them."""
    if not (company := census.small_game_company(player_id)):
        return None
    return SmallGameOffer(players=1 + len(company), you_accepted=has_accepted)


def _empty_pool() -> Pool:
    return Pool([], {}, [], {})
