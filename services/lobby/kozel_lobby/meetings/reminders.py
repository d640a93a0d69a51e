"""What is to be done for an occasion at a set time.

A step is deleted by the transaction that does it, so it is done exactly once, on whichever replica.
"""

from collections.abc import Awaitable, Callable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import delete, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_api.refusal import RefusedError
from kozel_lobby import metrics
from kozel_lobby.meetings.schema import reminders
from kozel_lobby.storage.stores import Change, Stores
from kozel_runtime.jobs import stepwise
from kozel_runtime.logs import log

_LATE = timedelta(minutes=1)
_RETRY_AFTER = timedelta(minutes=1)
_AT_ONCE = 100
# The first half of an advisory lock's key. The second is a hash of the occasion.
_LOCK_CLASS = 15
_IS_DUE = reminders.c.due_at <= func.now()


class Due(NamedTuple):
    occasion: str
    # After an outage it may be hours, and the step has to tell whether it is still of use.
    late_by: timedelta


Step = Callable[[Change, Due], Awaitable[None]]


async def now(db: AsyncConnection) -> datetime:
    """Returns the database's time, which all replicas go by."""
    time: datetime = (await db.execute(select(func.clock_timestamp()))).scalar_one()
    return time


async def lock(db: AsyncConnection, occasion: str) -> None:
    """Makes the changes of one occasion take turns. It comes after a club's lock, and before a table's."""
    await db.execute(select(func.pg_advisory_xact_lock(_LOCK_CLASS, func.hashtext(occasion))))


async def schedule(db: AsyncConnection, occasion: str, step: str, due_at: datetime) -> None:
    """Sets the occasion's next step, in place of any other. The caller holds its lock."""
    row = insert(reminders).values(occasion=occasion, step=step, due_at=due_at)
    await db.execute(
        row.on_conflict_do_update(index_elements=["occasion"], set_={"step": step, "due_at": due_at})
    )


async def unschedule(db: AsyncConnection, occasion: str) -> None:
    await db.execute(delete(reminders).where(reminders.c.occasion == occasion))


class Reminders:
    def __init__(self, stores: Stores, steps: Mapping[str, Step]) -> None:
        """The steps' names are stored. One that only a later release knows is left for it."""
        self._stores = stores
        self._steps = steps
        self._is_due = _IS_DUE & reminders.c.step.in_(steps)
        self.due = select(reminders.c.occasion).where(self._is_due)

    async def run_due(self) -> None:
        async with self._stores.connection() as db:
            occasions = (await db.scalars(self.due.order_by(reminders.c.due_at).limit(_AT_ONCE))).all()
        for occasion in stepwise(occasions):
            try:
                await self._run(occasion)
            except Exception as failure:
                if isinstance(failure, RefusedError) and failure.is_passing:
                    raise
                # One that is broken must not stop the others, or the lobby.
                log.exception("a reminder failed")
                metrics.FAILED_REMINDERS.inc()
                await self._postpone(occasion)

    async def _run(self, occasion: str) -> None:
        taken = delete(reminders).where(reminders.c.occasion == occasion, self._is_due)
        async with self._stores.change() as change:
            await lock(change.db, occasion)
            rows = await change.db.execute(taken.returning(reminders.c.step, reminders.c.due_at, func.now()))
            if (row := rows.first()) is None:
                return
            step, due_at, taken_at = row
            late_by = taken_at - due_at
            await self._steps[step](change, Due(occasion, late_by))
        (metrics.LATE_REMINDERS if late_by > _LATE else metrics.TIMELY_REMINDERS).inc()

    async def _postpone(self, occasion: str) -> None:
        row = update(reminders).where(reminders.c.occasion == occasion, _IS_DUE)
        async with self._stores.connection() as db:
            await db.execute(row.values(due_at=func.now() + _RETRY_AFTER))
