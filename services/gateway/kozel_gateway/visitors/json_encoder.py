"""Turns encoded messages into JSON: small ones in place, and large ones in a worker process."""

import asyncio
from functools import partial

from cachetools import TTLCache
from google.protobuf.message import Message

from kozel_gateway.visitors.encoding import binary_to_json
from kozel_runtime.tasks import BackgroundTasks
from kozel_runtime.workers import Workers

# The most that the event loop converts to or from JSON, which takes it a few milliseconds at worst.
SMALL_BYTES = 1024
_CACHED, _CACHE_SECONDS = 16, 10


class JsonEncoder:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._background = BackgroundTasks()
        # The key is the message itself, so a reader gets nothing but what a service has just given them.
        self._cache: TTLCache[tuple[type[Message], bytes], asyncio.Task[bytes]] = TTLCache(
            _CACHED, _CACHE_SECONDS
        )

    async def encode(self, message: bytes, kind: type[Message], caller: str) -> bytes:
        job = partial(binary_to_json, message, kind)
        return await self._workers.run(job, caller=caller, is_small=len(message) <= SMALL_BYTES)

    async def encode_shared(self, message: bytes, kind: type[Message], caller: str) -> bytes:
        """Does what `encode` does, once for all who are given the same message."""
        if len(message) <= SMALL_BYTES:
            return binary_to_json(message, kind)
        task = self._cache.get((kind, message))
        if task is None or (task.done() and task.exception()):
            task = self._cache[kind, message] = self._background.start(self.encode(message, kind, caller))
        return await asyncio.shield(task)
