"""Sends what is in the outbox. Any replica may send any call, and a call stays until its provider has it."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from kozel_api.refusal import RefusedError
from kozel_lobby.calls import addresses, delivery_store
from kozel_lobby.calls.channel import SEND_SECONDS, Channel, Failed, Gone, Limited, Outcome, Refused, Sent
from kozel_lobby.calls.delivery_store import Lease
from kozel_lobby.calls.outbox import CallsPlaced
from kozel_lobby.metrics import CALL_DELAY_SECONDS, CALL_SENDS
from kozel_lobby.storage.stores import Change, Stores
from kozel_runtime.jobs import idle
from kozel_runtime.logs import log
from kozel_runtime.tasks import BackgroundTasks

# The most leases taken at a time. A provider with this many sends in flight gets no more.
BATCH = 16
_MAX_BACKOFF_SECONDS = 60
_MAX_PAUSE_SECONDS = 3600
_CLOSING_SECONDS = 2
_SECONDS_BETWEEN_WARNINGS = 60
_OUTCOMES = ("sent", "limited", "failed", "refused", "gone", "stale")


class Delivery:
    def __init__(self, stores: Stores, channels: Sequence[Channel]) -> None:
        self._stores = stores
        self._channels = {channel.name: channel for channel in channels}
        self._woken = asyncio.Event()
        self._sending = BackgroundTasks()
        self._in_flight: Counter[str] = Counter()
        self._warned_at: dict[str, float] = {}
        stores.on(CallsPlaced, self._wake_after_commit)
        # Prometheus sees no increase in a series whose first value is 1.
        for name in self._channels:
            CALL_DELAY_SECONDS.labels(name)
            for outcome in _OUTCOMES:
                CALL_SENDS.labels(name, outcome)

    async def wake(self) -> None:
        self._woken.set()

    async def send_due(self) -> None:
        """Waits to be woken, and starts the sends that there is room for."""
        await idle(self._woken.wait())
        self._woken.clear()
        busy = [provider for provider, sends in self._in_flight.items() if sends >= BATCH]
        async with self._stores.connection() as db:
            leases = await delivery_store.lease_due(db, self._channels, busy, BATCH)
        for lease in leases:
            self._in_flight[lease.provider] += 1
            self._sending.start(self._deliver(lease))
        if len(leases) == BATCH:
            self._woken.set()

    async def drop_stale(self) -> None:
        async with self._stores.connection() as db:
            dropped = await delivery_store.delete_stale(db)
        for channel, count in dropped.items():
            CALL_SENDS.labels(channel, "stale").inc(count)

    async def mark_channels(self) -> None:
        """Records which channels are on, so that nobody counts as callable by one that is not."""
        async with self._stores.connection() as db:
            await delivery_store.mark_channels(db, self._channels)

    async def close(self) -> None:
        """Gives sends a moment to end, since one that is cut off is made again."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                while self._sending:
                    await asyncio.sleep(0.05)
        await self._sending.cancel()

    async def _wake_after_commit(self, change: Change, _event: CallsPlaced) -> None:
        change.after_commit.append(self.wake)

    async def _deliver(self, lease: Lease) -> None:
        try:
            began = time.monotonic()
            outcome = await self._attempt(lease)
            self._report(lease, outcome, time.monotonic() - began)
            await self._record(lease, outcome)
        finally:
            self._in_flight[lease.provider] -= 1
            self._woken.set()

    async def _attempt(self, lease: Lease) -> Outcome:
        try:
            async with asyncio.timeout(SEND_SECONDS):
                return await self._channels[lease.channel].send(lease.message)
        except RefusedError as refusal:
            return Failed(refusal.name)
        except Exception as error:
            # Its text may hold the address.
            return Failed(type(error).__name__)

    async def _record(self, lease: Lease, outcome: Outcome) -> None:
        """Stores the outcome of a send. If this fails, the lease runs out and the call is sent again."""
        async with self._stores.connection() as db:
            match outcome:
                case Gone():
                    await addresses.remove_address(db, lease.message.address_id)
                    return
                case Sent() | Refused():
                    await delivery_store.delete_call(db, lease)
                case Failed():
                    await delivery_store.note_failure(db, lease)
            await delivery_store.release(db, lease, pause_after(outcome, lease.failures))

    def _report(self, lease: Lease, outcome: Outcome, seconds: float) -> None:
        CALL_SENDS.labels(lease.channel, type(outcome).__name__.lower()).inc()
        if isinstance(outcome, Sent):
            CALL_DELAY_SECONDS.labels(lease.channel).observe(lease.seconds_waited + seconds)
        elif isinstance(outcome, Failed | Refused):
            now, last = time.monotonic(), self._warned_at.get(lease.provider)
            if last is None or now - last > _SECONDS_BETWEEN_WARNINGS:
                self._warned_at[lease.provider] = now
                log.warning("a call was not sent", provider=lease.provider, reason=outcome.reason)


def pause_after(outcome: Outcome, earlier_failures: int) -> float:
    """Returns how long the address is left alone."""
    match outcome:
        case Sent(seconds) | Limited(seconds):
            return min(max(seconds, 0), _MAX_PAUSE_SECONDS)
        case Failed():
            return min(1 << earlier_failures, _MAX_BACKOFF_SECONDS)
    return 0
