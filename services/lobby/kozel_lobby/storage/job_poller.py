"""Chores that seldom have anything to do. One query asks for them all, which keeps an idle lobby idle."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from sqlalchemy import Select, select

from kozel_lobby.storage.stores import Stores

Chore = Callable[[], Awaitable[None]]


class JobPoller:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._query: Select[*tuple[Any, ...]] = select()
        self._calls: list[asyncio.Event] = []

    def when(self, work: Select[*tuple[Any, ...]], chore: Chore) -> Chore:
        """The chore, which first waits until `work` has been seen to have a row."""
        self._query = self._query.add_columns(work.exists())
        self._calls.append(call := asyncio.Event())

        @wraps(chore)
        async def when_called() -> None:
            await call.wait()
            await chore()

        return when_called

    async def look(self) -> None:
        async with self._stores.transaction() as db:
            found = (await db.execute(self._query)).one()
        for call, has_work in zip(self._calls, found, strict=True):
            if has_work:
                call.set()
            else:
                call.clear()
