"""Lets callers who ask for the same thing at the same time share one read of it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from kozel_runtime.tasks import BackgroundTasks

T = TypeVar("T")


class SharedReads(Generic[T]):
    """Runs one read at a time for each key. All who ask during a read share the next one.

    So nobody is given what was read before they asked, and a writer always sees their own write.
    """

    def __init__(self, read: Callable[[str], Awaitable[T]]) -> None:
        self._read = read
        self._tasks = BackgroundTasks()
        self._running: dict[str, asyncio.Task[T]] = {}
        self._next: dict[str, asyncio.Task[T]] = {}

    async def get(self, key: str) -> T:
        if key not in self._next:
            self._next[key] = self._tasks.start(self._read_in_turn(key))
        # A caller who gives up must not stop it for the others.
        return await asyncio.shield(self._next[key])

    async def _read_in_turn(self, key: str) -> T:
        if running := self._running.get(key):
            await asyncio.wait([running])
        self._running[key] = self._next.pop(key)
        try:
            return await self._read(key)
        finally:
            del self._running[key]
