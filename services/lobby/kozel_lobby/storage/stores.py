from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from redis.asyncio import Redis
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.storage.notices import Notice, Notices
from kozel_lobby.storage.outbox import Departure, Departures
from kozel_lobby.storage.presence import Presence
from kozel_lobby.storage.rate_limits import RateLimits
from kozel_runtime.stores.postgres import Database


class Change(NamedTuple):
    db: AsyncConnection
    # Whom to tell, once it is committed.
    news: Notice
    # What to follow up, once it is committed.
    departures: list[Departure]


class Stores:
    """All that the lobby keeps.

    Locks are taken in this order: the queue, players by id, a club or a tournament, then tables by id.
    """

    def __init__(self, database: Database, redis: Redis) -> None:
        self.transaction = database.transaction
        self.notices = Notices(redis)
        self.presence = Presence(redis)
        self.rate_limits = RateLimits(redis)
        self.departures = Departures(database)

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Change]:
        async with self.transaction() as db:
            yield (change := Change(db, Notice(), []))
            stored = await self.departures.store(db, change.departures)
        await self.notices.tell(change.news)
        await self.departures.follow_up(stored)
