"""Events that other features, or other services, must act on after a transaction has committed.

An event is stored by the transaction that causes it, and stays until every handler has run, so a crash
loses none. A handler may therefore run twice, or late, and must act on the present state.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager
from dataclasses import astuple, dataclass
from datetime import timedelta
from typing import Any, TypeVar, get_args

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Column,
    DateTime,
    Identity,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_api.refusal import RefusedError
from kozel_lobby import metrics
from kozel_lobby.storage.schema import metadata
from kozel_runtime.jobs import stepwise
from kozel_runtime.logs import log


@dataclass(frozen=True)
class AccountDeleted:
    """An account or a guest was deleted. Its pairs have parted with it."""

    player_id: str


@dataclass(frozen=True)
class Banned:
    player_id: str


@dataclass(frozen=True)
class LeftClub:
    """A member left a club, or was removed from it."""

    player_id: str
    club_id: str


@dataclass(frozen=True)
class ClubClosed:
    club_id: str


@dataclass(frozen=True)
class PairParted:
    pair_id: str
    by_player_id: str


@dataclass(frozen=True)
class BanChanged:
    """An account's ban was set, changed or lifted."""

    player_id: str


@dataclass(frozen=True)
class PairChanged:
    """A pair was formed, or has parted."""

    pair_id: str


@dataclass(frozen=True)
class PairsErased:
    """A deleted account had pairs, present or former."""

    player_id: str


@dataclass(frozen=True)
class PersonRemoved:
    """Somebody was removed from a club's roster, and their name is yet to be erased from its tournaments."""

    club_id: str


@dataclass(frozen=True)
class PromisesToEnter:
    """Those who have promised to come to a club's online evening are yet to be entered in its tournament.

    An empty `player_id` means all of them.
    """

    club_id: str
    week: str
    tournament_id: str
    player_id: str


# These classes' names and the order of their fields are stored. An older replica deletes an event of a kind
# that it knows once its own handlers have run, so a new handler needs a new kind of event.
OutboxEvent = (
    AccountDeleted
    | Banned
    | LeftClub
    | ClubClosed
    | PairParted
    | BanChanged
    | PairChanged
    | PairsErased
    | PersonRemoved
    | PromisesToEnter
)
_KINDS = {kind.__name__: kind for kind in get_args(OutboxEvent)}
Kind = TypeVar("Kind", bound=OutboxEvent)

_RETRY_AFTER = timedelta(seconds=5)
_RETRIES_AT_ONCE = 100

_events = Table(
    "departures",
    metadata,
    Column("number", BigInteger, Identity(), primary_key=True),
    Column("kind", Text, nullable=False),
    Column("ids", ARRAY(Text), nullable=False),
    Column("retry_at", DateTime(timezone=True), nullable=False),
)
OVERDUE_EVENTS = select(_events.c.number).where(_events.c.retry_at <= func.now(), _events.c.kind.in_(_KINDS))


class Outbox:
    def __init__(self, transaction: Callable[[], AbstractAsyncContextManager[AsyncConnection]]) -> None:
        self._transaction = transaction
        self._handlers: dict[type, list[Callable[[Any], Awaitable[None]]]] = defaultdict(list)

    def on(self, kind: type[Kind], handler: Callable[[Kind], Awaitable[None]]) -> None:
        """Registers a handler that runs after the commit, at least once."""
        self._handlers[kind].append(handler)

    async def store(self, db: AsyncConnection, events: Iterable[OutboxEvent]) -> dict[int, OutboxEvent]:
        """Stores the events in the caller's transaction, and returns them by number."""
        stored = {}
        for event in events:
            row = insert(_events).values(
                kind=type(event).__name__, ids=astuple(event), retry_at=func.now() + _RETRY_AFTER
            )
            stored[(await db.execute(row.returning(_events.c.number))).scalar_one()] = event
        return stored

    async def handle(self, stored: dict[int, OutboxEvent]) -> None:
        """Runs the handlers, and deletes each event whose handlers all succeed. It never raises."""
        for number, event in stepwise(stored.items()):
            done = [await _succeeds(handler(event)) for handler in self._handlers[type(event)]]
            if all(done):
                await _succeeds(self._delete(number))

    async def retry_overdue(self) -> None:
        """Handles the events that a crash or a failed handler has left."""
        overdue = OVERDUE_EVENTS.order_by(_events.c.retry_at).limit(_RETRIES_AT_ONCE)
        async with self._transaction() as db:
            rows = await db.execute(
                update(_events)
                .where(_events.c.number.in_(overdue.with_for_update(skip_locked=True)))
                .values(retry_at=func.now() + _RETRY_AFTER)
                .returning(_events.c.number, _events.c.kind, _events.c.ids)
            )
        await self.handle({number: _KINDS[kind](*ids) for number, kind, ids in sorted(rows)})

    async def _delete(self, number: int) -> None:
        async with self._transaction() as db:
            await db.execute(delete(_events).where(_events.c.number == number))


async def _succeeds(step: Awaitable[None]) -> bool:
    try:
        await step
    except Exception as failure:
        if not (isinstance(failure, RefusedError) and failure.is_passing):
            log.exception("an outbox handler failed")
            metrics.FAILED_EVENTS.inc()
        return False
    return True
