"""The lobby's stores in one object, and the transaction that features write through."""

from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from redis.asyncio import Redis
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_api.refusal import RefusedError
from kozel_lobby.storage.guard import marking_transaction
from kozel_lobby.storage.notices import Notice, Notices
from kozel_lobby.storage.outbox import Outbox, OutboxEvent
from kozel_lobby.storage.presence import Presence
from kozel_lobby.storage.rate_limits import RateLimits
from kozel_runtime.stores.postgres import Database
from kozel_runtime.stores.postgres_connection import STATEMENT_SECONDS

Event = TypeVar("Event")
_Handlers = dict[type, list[Callable[["Change", Any], Awaitable[None]]]]


class Change:
    """A transaction, and what is to follow once it has committed."""

    def __init__(self, db: AsyncConnection, handlers: _Handlers) -> None:
        self.db = db
        self._handlers = handlers
        # It is published to gateways after the commit.
        self.notice = Notice()
        # These are stored with the transaction, and handled after it even if the lobby crashes.
        self.outbox: list[OutboxEvent] = []
        # This work may be lost: it is not tried again after a crash or a refusal.
        self.after_commit: list[Callable[[], Awaitable[None]]] = []

    async def emit(self, event: object) -> None:
        """Runs the handlers that `Stores.on` has registered for the event, inside this transaction."""
        for handler in self._handlers[type(event)]:
            await handler(self, event)


class Stores:
    """PostgreSQL and Redis, as the features use them.

    Locks are taken in this order: the queue, players by id, a club's evening, a tournament, a club, bookings
    by id, then tables by id.
    """

    def __init__(self, database: Database, redis: Redis) -> None:
        self._database = database
        self._handlers: _Handlers = defaultdict(list)
        self.notices = Notices(redis)
        self.presence = Presence(redis)
        self.rate_limits = RateLimits(redis)
        self.outbox = Outbox(self.transaction)

    def on(self, kind: type[Event], handler: Callable[[Change, Event], Awaitable[None]]) -> None:
        """Registers a handler that runs inside the transaction of whoever emits the event."""
        self._handlers[kind].append(handler)

    @asynccontextmanager
    async def transaction(
        self, *, seconds: float = STATEMENT_SECONDS, replicated: bool = False
    ) -> AsyncIterator[AsyncConnection]:
        """Opens a transaction with no notice and no events. No other service may be called inside it."""
        async with self._database.transaction(seconds=seconds, replicated=replicated) as db:
            with marking_transaction():
                yield db

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[AsyncConnection]:
        """Lends a connection on which each statement commits by itself: for reads, or for a single write."""
        async with self._database.connection() as db:
            with marking_transaction():
                yield db

    @asynccontextmanager
    async def change(
        self, *, one_write: bool = False, seconds: float = STATEMENT_SECONDS, replicated: bool = False
    ) -> AsyncIterator[Change]:
        """Opens a transaction, and after its commit publishes its notice and handles its outbox events.

        A change that is only `one_write`, with no outbox event, needs no transaction around it. The other
        options are those of `Database.transaction`.
        """
        opening = self.connection() if one_write else self.transaction(seconds=seconds, replicated=replicated)
        async with opening as db:
            yield (change := Change(db, self._handlers))
            stored = await self.outbox.store(db, change.outbox)
        await self.notices.publish(change.notice)
        for work in change.after_commit:
            with suppress(RefusedError):
                await work()
        await self.outbox.handle(stored)
