"""Bounds the calls that a gateway has in flight to one service. The rest wait here, or are refused."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from math import ceil

from kozel_api.refusal import RefusedError, overloaded
from kozel_gateway import metrics
from kozel_runtime.contracts.presence import SLOW_SECONDS

MAX_IN_FLIGHT = 64
MAX_WAITING = 4000
# A call is refused at once if it would wait longer than the first, and at the second if that was misjudged.
LONGEST_EXPECTED_SECONDS, LONGEST_WAIT_SECONDS = 8, 10
# Ordinary calls keep this share of the turns, so that a crowd polling its inboxes cannot shut them out.
_ORDINARY_ONE_IN = 4


class CallQueue:
    """Lets calls go in order of arrival. While both kinds wait, urgent ones get three turns in four."""

    def __init__(self, service: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._service = service
        self._clock = clock
        self._in_flight = 0
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._ordinary: deque[asyncio.Future[None]] = deque()
        # A moving average of how long a call is in flight.
        self._call_seconds = 0.0
        # When each unanswered urgent call came, oldest first.
        self._urgent_since: dict[object, float] = {}
        self._was_slow = False
        self._urgent_in_a_row = 0
        metrics.OVERLOAD_REFUSALS.labels(service)
        metrics.WAITING_CALLS.labels(service).set_function(lambda: len(self._urgent) + len(self._ordinary))

    @asynccontextmanager
    async def turn(self, is_urgent: bool = False) -> AsyncIterator[None]:
        """Waits for a call's turn. Raises UNAVAILABLE, with a time to wait, if that is too far off."""
        call = object()
        if is_urgent:
            self._urgent_since[call] = self._clock()
        try:
            await self._acquire(is_urgent)
            began = self._clock()
            try:
                yield
            finally:
                self._call_seconds += (self._clock() - began - self._call_seconds) / MAX_IN_FLIGHT
                self._release()
        except RefusedError as refusal:
            self._was_slow |= is_urgent and refusal.is_passing
            raise
        finally:
            if is_urgent:
                self._was_slow |= self._clock() - self._urgent_since.pop(call) > SLOW_SECONDS

    def take_slowness(self) -> bool:
        """Returns whether an urgent call is slow now, or has been slow or refused since the last time."""
        was_slow, self._was_slow = self._was_slow, False
        now = self._clock()
        return was_slow or now - next(iter(self._urgent_since.values()), now) > SLOW_SECONDS

    async def _acquire(self, is_urgent: bool) -> None:
        if self._in_flight < MAX_IN_FLIGHT:
            self._in_flight += 1
            return
        waiting = self._urgent if is_urgent else self._ordinary
        share = (_ORDINARY_ONE_IN - 1 if is_urgent else 1) / _ORDINARY_ONE_IN
        ahead = min(len(waiting) / share, len(self._urgent) + len(self._ordinary))
        expected_seconds = ahead * self._call_seconds / MAX_IN_FLIGHT
        if len(waiting) >= MAX_WAITING or expected_seconds > LONGEST_EXPECTED_SECONDS:
            raise self._refusal(expected_seconds)
        turn = asyncio.get_running_loop().create_future()
        waiting.append(turn)
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                await asyncio.shield(turn)
        except (TimeoutError, asyncio.CancelledError) as stopped:
            if turn.done():
                self._release()
            else:
                waiting.remove(turn)
            if isinstance(stopped, TimeoutError):
                raise self._refusal(LONGEST_WAIT_SECONDS) from None
            raise

    def _release(self) -> None:
        if self._urgent and not (self._ordinary and self._urgent_in_a_row >= _ORDINARY_ONE_IN - 1):
            self._urgent_in_a_row += 1
            self._urgent.popleft().set_result(None)
        elif self._ordinary:
            self._urgent_in_a_row = 0
            self._ordinary.popleft().set_result(None)
        else:
            self._in_flight -= 1

    def _refusal(self, backlog_seconds: float) -> RefusedError:
        metrics.OVERLOAD_REFUSALS.labels(self._service).inc()
        # By then half of the backlog has gone, and the service has not run out of work.
        return overloaded(max(1, ceil(min(backlog_seconds, LONGEST_WAIT_SECONDS) / 2)))
