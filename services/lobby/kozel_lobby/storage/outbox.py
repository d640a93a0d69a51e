"""When somebody or something goes, all that depends on it reacts through here.

A departure is stored by the transaction that causes it, and stays until every reaction has run, so a
crash loses none. A reaction may therefore run twice, or late: it looks at how things stand now.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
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
from kozel_lobby.storage.schema import metadata
from kozel_runtime.logs import log
from kozel_runtime.stores.postgres import Database


@dataclass(frozen=True)
class AccountDeleted:
    """A guest's too. The player's pairs part with it."""

    player_id: str


@dataclass(frozen=True)
class Banned:
    player_id: str


@dataclass(frozen=True)
class LeftClub:
    """Or was removed from it."""

    player_id: str
    club_id: str


@dataclass(frozen=True)
class ClubClosed:
    club_id: str


@dataclass(frozen=True)
class PairParted:
    pair_id: str
    by_player_id: str


# The names of these, and the order of their fields, are stored.
Departure = AccountDeleted | Banned | LeftClub | ClubClosed | PairParted
_KINDS = {kind.__name__: kind for kind in get_args(Departure)}
Kind = TypeVar("Kind", bound=Departure)

_RETRY_AFTER = timedelta(seconds=5)
_RETRIES_AT_ONCE = 100

_departures = Table(
    "departures",
    metadata,
    Column("number", BigInteger, Identity(), primary_key=True),
    Column("kind", Text, nullable=False),
    Column("ids", ARRAY(Text), nullable=False),
    Column("retry_at", DateTime(timezone=True), nullable=False),
)
OVERDUE_DEPARTURES = select(_departures.c.number).where(
    _departures.c.retry_at <= func.now(), _departures.c.kind.in_(_KINDS)
)


class Departures:
    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction
        self._reactions: dict[type, list[Callable[[Any], Awaitable[None]]]] = defaultdict(list)

    def on(self, kind: type[Kind], reaction: Callable[[Kind], Awaitable[None]]) -> None:
        self._reactions[kind].append(reaction)

    async def store(self, db: AsyncConnection, departures: Iterable[Departure]) -> dict[int, Departure]:
        stored = {}
        for departure in departures:
            row = insert(_departures).values(
                kind=type(departure).__name__, ids=astuple(departure), retry_at=func.now() + _RETRY_AFTER
            )
            stored[(await db.execute(row.returning(_departures.c.number))).scalar_one()] = departure
        return stored

    async def follow_up(self, stored: dict[int, Departure]) -> None:
        """Never fails its caller, whose own change is committed by now."""
        for number, departure in stored.items():
            done = [await _has_run(reaction(departure)) for reaction in self._reactions[type(departure)]]
            if all(done):
                await _has_run(self._forget(number))

    async def retry_the_overdue(self) -> None:
        overdue = OVERDUE_DEPARTURES.order_by(_departures.c.retry_at).limit(_RETRIES_AT_ONCE)
        async with self._transaction() as db:
            rows = await db.execute(
                update(_departures)
                .where(_departures.c.number.in_(overdue.with_for_update(skip_locked=True)))
                .values(retry_at=func.now() + _RETRY_AFTER)
                .returning(_departures.c.number, _departures.c.kind, _departures.c.ids)
            )
        await self.follow_up({number: _KINDS[kind](*ids) for number, kind, ids in sorted(rows)})

    async def _forget(self, number: int) -> None:
        async with self._transaction() as db:
            await db.execute(delete(_departures).where(_departures.c.number == number))


async def _has_run(step: Awaitable[None]) -> bool:
    try:
        await step
    except Exception as failure:
        if not (isinstance(failure, RefusedError) and failure.is_passing):
            log.exception("a reaction to a departure failed")
        return False
    return True
