from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from redis.asyncio import Redis
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.allowances import Allowances
from kozel_lobby.notices import Notice, Notices
from kozel_lobby.presence import Presence
from kozel_runtime.database import Database


class Change(NamedTuple):
    db: AsyncConnection
    # Whom to tell, once it is committed.
    news: Notice


class Stores:
    """All that the lobby keeps.

    Locks are taken in this order: the queue, players by id, a club or a tournament, then tables by id.
    """

    def __init__(self, database: Database, redis: Redis) -> None:
        self.transaction = database.transaction
        self.notices = Notices(redis)
        self.presence = Presence(redis)
        self.allowances = Allowances(redis)

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Change]:
        news = Notice()
        async with self.transaction() as db:
            yield Change(db, news)
        await self.notices.tell(news)
