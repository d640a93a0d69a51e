"""Wakes jobs that seldom have work. One query asks for them all, so an idle lobby costs little."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from sqlalchemy import Select, select

from kozel_lobby.storage.stores import Stores
from kozel_runtime.jobs import idle

Job = Callable[[], Awaitable[None]]


class JobPoller:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._query: Select[*tuple[Any, ...]] = select()
        self._wakeups: list[asyncio.Event] = []

    def when(self, work: Select[*tuple[Any, ...]], job: Job) -> Job:
        """Returns the job, wrapped so that it first waits until a poll has found a row in `work`."""
        self._query = self._query.add_columns(work.exists())
        self._wakeups.append(wakeup := asyncio.Event())

        @wraps(job)
        async def when_woken() -> None:
            await idle(wakeup.wait())
            await job()

        return when_woken

    async def poll(self) -> None:
        """Runs the query once, and wakes the jobs that have work."""
        async with self._stores.transaction() as db:
            found = (await db.execute(self._query)).one()
        for wakeup, has_work in zip(self._wakeups, found, strict=True):
            if has_work:
                wakeup.set()
            else:
                wakeup.clear()
