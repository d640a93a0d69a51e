"""Spaces work out, so that it gathers into batches under load and is done at once otherwise."""

import asyncio
import math
import time

_SHORT_GAP_SECONDS, _EARLY_SECONDS = 0.004, 0.003
_BUSY_RATE, _AVERAGE_SECONDS = 200, 0.25


class Pace:
    """A token bucket: `burst` turns are free after a quiet spell, and then there is one every `seconds`."""

    def __init__(self, seconds: float, burst: int = 4) -> None:
        self._seconds = seconds
        self._burst = burst
        self._full_at = 0.0

    def take(self, now: float) -> float:
        """Takes a turn, and returns how many seconds to wait for it."""
        self._full_at = max(self._full_at, now) + self._seconds
        return max(0, self._full_at - self._burst * self._seconds - now)

    async def wait(self) -> None:
        if seconds := self.take(time.monotonic()):
            await asyncio.sleep(seconds)


class Gap:
    """The time from one batch to the next: 4 ms, or `longest` from about 200 items a second.

    A write costs as much CPU as several moves. Writers that share a gap write together, and so wake the
    process once. With `by_clock`, a long gap ends at a multiple of its length on the wall clock, so that busy
    processes write together too, and their reader wakes once for all of them.
    """

    def __init__(self, longest: float = _SHORT_GAP_SECONDS, *, by_clock: bool = False) -> None:
        self.longest = longest
        self.is_busy = False
        self._by_clock = by_clock
        self._began = 0.0
        self._ends = 0.0
        # Items a second, as a moving average.
        self._rate = 0.0

    def begin(self, items: int) -> None:
        """Notes that a batch is being written."""
        now = time.monotonic()
        self._rate = self._rate * math.exp((self._began - now) / _AVERAGE_SECONDS) + items / _AVERAGE_SECONDS
        self._began, self.is_busy = now, self._rate >= _BUSY_RATE
        seconds = self.longest if self.is_busy else min(_SHORT_GAP_SECONDS, self.longest)
        if self.is_busy and self._by_clock:
            # A timer may fire just before its multiple, which must not then count as the next.
            seconds += _EARLY_SECONDS - (time.time() + _EARLY_SECONDS) % seconds
        self._ends = now + seconds

    def seconds_left(self) -> float:
        return max(0, self._ends - time.monotonic())
