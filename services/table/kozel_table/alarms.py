"""The next deadline of every table on a replica, under one timer."""

import asyncio
import contextvars
import heapq
import math
from collections.abc import Callable

from kozel_table.wall_clock import now

# The timer runs in this empty context, so that it does not join the trace of the move that set it.
_NO_TRACE = contextvars.Context()


class Alarms:
    """Calls `on_due` with a table's id, up to `slack` seconds after its time.

    A busy replica calls `fire_due` with each batch of commands, sooner than the timer fires. So a move that
    the server makes shares the wake-up and the writes of that batch.
    """

    def __init__(self, on_due: Callable[[str], None], slack: float) -> None:
        self._on_due = on_due
        # The loop's timers count whole milliseconds.
        self._slack = max(slack, 0.001)
        self._times: dict[str, float] = {}
        # The heap also has alarms that were cancelled or brought forward. Those differ from `_times`.
        self._heap: list[tuple[float, str]] = []
        self._timer: asyncio.TimerHandle | None = None

    def set(self, table_id: str, at: float) -> None:
        """Sets the table's alarm. An early alarm does no harm, so it is never put off."""
        if self._times.get(table_id, math.inf) <= at:
            return
        self._times[table_id] = at
        is_first = not self._heap or at < self._heap[0][0]
        heapq.heappush(self._heap, (at, table_id))
        if len(self._heap) > 2 * len(self._times) + 100:
            self._heap = sorted((time, table) for table, time in self._times.items())
        if is_first:
            self._start_timer()

    def cancel(self, table_id: str) -> None:
        self._times.pop(table_id, None)

    def fire_due(self) -> None:
        if self._heap and self._heap[0][0] <= now():
            self._fire_and_restart()

    def _fire_and_restart(self) -> None:
        due, until = [], now()
        while self._heap and self._heap[0][0] <= until:
            at, table_id = heapq.heappop(self._heap)
            if self._times.get(table_id) == at:
                del self._times[table_id]
                due.append(table_id)
        self._start_timer()
        for table_id in due:
            self._on_due(table_id)

    def _start_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._heap:
            self._timer = asyncio.get_running_loop().call_later(
                self._heap[0][0] + self._slack - now(), self._fire_and_restart, context=_NO_TRACE
            )
