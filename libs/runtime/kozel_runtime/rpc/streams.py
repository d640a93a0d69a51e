"""Long-lived gRPC streams: writing in batches, and noticing when the other side falls silent."""

import asyncio
import math
from collections.abc import AsyncIterable, AsyncIterator, Callable
from contextlib import suppress
from typing import Generic, TypeVar

import grpc

from kozel_runtime.tasks import first_to_end

T = TypeVar("T")

HEARTBEAT_SECONDS = 0.5
_GAP_SECONDS = 0.004
_MAX_BATCH = 500


class Batches(Generic[T]):
    """The queue of a stream's one writer. An idle stream gets an item at once, and empty heartbeats.

    A write costs as much CPU as several moves, so after each it pauses: 4 ms after one item, longer
    after more, up to `longest_gap`. It closes if more than `limit` items wait, since then the other side
    is not reading.
    """

    def __init__(self, limit: int = 100_000, longest_gap: float = _GAP_SECONDS) -> None:
        self.closed = False
        self._longest_gap = longest_gap
        self._limit = limit
        self._items: list[T] = []
        self._wake = asyncio.Event()

    def put(self, item: T) -> None:
        if self.closed:
            return
        if not self._items:
            self._wake.set()
        self._items.append(item)
        if len(self._items) > self._limit:
            self._items.clear()
            self.close()

    def close(self) -> None:
        """Takes no more items. Those already queued are still written."""
        self.closed = True
        self._wake.set()

    async def __aiter__(self) -> AsyncIterator[list[T]]:
        loop = asyncio.get_running_loop()
        while self._items or not self.closed:
            batch, self._items = self._items[:_MAX_BATCH], self._items[_MAX_BATCH:]
            yield batch
            if batch and len(self._items) < _MAX_BATCH and len(batch) < _MAX_BATCH:
                await asyncio.sleep(min(_GAP_SECONDS * math.sqrt(len(batch)), self._longest_gap))
            if not self._items and not self.closed:
                self._wake.clear()
                heartbeat = loop.call_later(HEARTBEAT_SECONDS, self._wake.set)
                await self._wake.wait()
                heartbeat.cancel()


class Silence:
    """A time-out that each message resets.

    It counts its own ticks instead of reading a clock, so a stall of this process is not blamed on the other.
    """

    def __init__(self, seconds: float) -> None:
        self._max_ticks = seconds / HEARTBEAT_SECONDS
        self._ticks = 0

    def heard(self) -> None:
        self._ticks = 0

    async def wait(self) -> None:
        while self._ticks < self._max_ticks:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._ticks += 1


async def read_stream(
    stream: AsyncIterable[T], handle: Callable[[T], None], *, silence_seconds: float
) -> None:
    """Handles each message, and returns when the stream ends, breaks or falls silent."""
    silence = Silence(silence_seconds)

    async def read() -> None:
        async for message in stream:
            silence.heard()
            handle(message)

    with suppress(grpc.RpcError):
        await first_to_end(read(), silence.wait())
