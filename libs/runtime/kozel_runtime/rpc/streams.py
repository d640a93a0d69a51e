"""Long-lived gRPC streams: writing in batches, and noticing when the other side falls silent."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Callable
from contextlib import suppress
from typing import Generic, TypeVar

import grpc

from kozel_runtime.pacing import Gap
from kozel_runtime.tasks import first_to_end

T = TypeVar("T")

HEARTBEAT_SECONDS = 0.5
_MAX_BATCH = 500


class Batches(Generic[T]):
    """A queue that gives a stream's one writer its items in batches, and empty ones as heartbeats.

    It keeps the `gap` between batches, so an item on an idle stream goes at once. It closes if more than
    `limit` items wait, since then the other side is not reading.
    """

    def __init__(self, limit: int = 100_000, gap: Gap | None = None) -> None:
        self.closed = False
        self._gap = gap or Gap()
        self._limit = limit
        self._items: list[T] = []
        self._wake = asyncio.Event()
        # Set while the writer waits.
        self._timer: asyncio.Handle | None = None

    def put(self, item: T) -> None:
        if self.closed:
            return
        self._items.append(item)
        if len(self._items) == 1 and self._timer:
            self._wake_after(self._gap.seconds_left())
        elif len(self._items) > self._limit:
            self._items.clear()
            self.close()

    def close(self) -> None:
        """Takes no more items. Those already queued are still written."""
        self.closed = True
        self._wake.set()

    async def __aiter__(self) -> AsyncIterator[list[T]]:
        while self._items or not self.closed:
            batch, self._items = self._items[:_MAX_BATCH], self._items[_MAX_BATCH:]
            if batch:
                self._gap.begin(len(batch))
            yield batch
            if len(batch) < _MAX_BATCH and not self.closed:
                self._wake.clear()
                self._wake_after(self._gap.seconds_left() if self._items else HEARTBEAT_SECONDS)
                await self._wake.wait()
                self._stop_timer()

    def _wake_after(self, seconds: float) -> None:
        self._stop_timer()
        if seconds:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._wake.set)
        else:
            self._wake.set()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None


class SilenceTimeout:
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
    silence = SilenceTimeout(silence_seconds)

    async def read() -> None:
        async for message in stream:
            silence.heard()
            handle(message)

    with suppress(grpc.RpcError):
        await first_to_end(read(), silence.wait())
