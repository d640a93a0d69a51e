"""The one thread that runs searches, and the order in which work gets it."""

import asyncio
import itertools
import queue
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from enum import IntEnum
from typing import Any, TypeVar

from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.spare_cpu import MachineLoad, Throttle
from kozel_engine import Move
from kozel_runtime.jobs import idle
from kozel_runtime.logs import log

T = TypeVar("T")

_WATCHDOG_SECONDS = 10
# A review is asked for a round at a time, and work of lower priority must not start between two rounds.
_NEXT_ROUND_SECONDS = 0.5
_RECHECK_SECONDS = 0.1
_DONE = object()


class Priority(IntEnum):
    TURN = 0
    # A review that somebody is waiting for.
    READER = 1
    # From here on, work gets only spare CPU.
    BACKGROUND = 2
    PUZZLES = 3


class SearchWorker:
    def __init__(self, is_machine_busy: Callable[[], bool] | None = None) -> None:
        self.throttle = Throttle()
        self._is_machine_busy = is_machine_busy or MachineLoad().is_busy
        self._under_way: Counter[Priority] = Counter()
        self._expected_until: dict[Priority, float] = {}
        self._jobs: queue.PriorityQueue[tuple[int, int, Callable[[], Any], Future[Any]]] = (
            queue.PriorityQueue()
        )
        self._order = itertools.count()
        self._random = random.Random()
        self._wanted = asyncio.Event()
        self._warm = asyncio.Event()
        # A daemon, since a stop must not wait for the compiler.
        threading.Thread(target=self._work, name="search", daemon=True).start()

    async def warm_up(self, after_seconds: float) -> None:
        """Compiles the search after a delay, or as soon as there is work.

        The delay lets the other services of a small machine start first.
        """
        with suppress(TimeoutError):
            await asyncio.wait_for(self._wanted.wait(), after_seconds)
        await self._run(Priority.TURN, _load_search)
        self._warm.set()
        log.info("ready to search")

    async def watchdog(self) -> None:
        """Runs for ever. It hangs if the thread does, and `vital` then ends the process."""
        await idle(self._warm.wait())
        while True:
            await self._run(Priority.TURN, lambda: None)
            await idle(asyncio.sleep(_WATCHDOG_SECONDS))

    async def is_warm(self) -> bool:
        return self._warm.is_set()

    async def wait_until_warm(self) -> None:
        self._wanted.set()
        await self._warm.wait()

    async def choose(self, knowledge: SeatKnowledge, seconds: float) -> Move | None:
        """Returns a move in about `seconds`, however many turns wait, or None if the search is not loaded."""
        self._wanted.set()
        if not self._warm.is_set():
            return None
        deadline = time.monotonic() + seconds
        self._under_way[Priority.TURN] += 1
        try:
            return await self._run(Priority.TURN, lambda: self._search(knowledge, deadline))
        finally:
            self._under_way[Priority.TURN] -= 1

    def can_spare(self, priority: Priority) -> bool:
        """Returns whether to accept work that nobody waits for. Such work does not make the search load."""
        is_outranked = any(
            self._under_way[higher] or time.monotonic() < self._expected_until.get(higher, 0)
            for higher in Priority
            if Priority.TURN < higher < priority
        )
        return self._warm.is_set() and not is_outranked and not self._is_machine_busy()

    async def run_steps(self, steps: Iterator[object], priority: Priority) -> None:
        """Runs the iterator to its end, giving way to higher work after each step.

        A turn waits for the step under way, so each has to be short. Work that gets only spare CPU may wait
        for ever: give it a time-out.
        """
        self._under_way[priority] += 1
        try:
            while True:
                if priority >= Priority.BACKGROUND:
                    await self._wait_for_spare_cpu(priority)
                if await self._run(priority, lambda: next(steps, _DONE)) is _DONE:
                    return
        finally:
            self._under_way[priority] -= 1
            self._expected_until[priority] = time.monotonic() + _NEXT_ROUND_SECONDS

    async def _wait_for_spare_cpu(self, priority: Priority) -> None:
        while (pause := self.throttle.paused_until - time.monotonic()) > 0 or not self.can_spare(priority):
            await asyncio.sleep(pause if pause > 0 else _RECHECK_SECONDS)

    async def _run(self, priority: Priority, job: Callable[[], T]) -> T:
        future: Future[T] = Future()
        self._jobs.put((priority, next(self._order), job, future))
        return await asyncio.wrap_future(future)

    def _work(self) -> None:
        while True:
            _, _, job, future = self._jobs.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._timed(job))
                except Exception as error:
                    future.set_exception(error)

    def _timed(self, job: Callable[[], T]) -> T:
        began, cpu_before = time.monotonic(), time.thread_time()
        try:
            return job()
        finally:
            self.throttle.note_job(began, time.monotonic(), time.thread_time() - cpu_before)

    def _search(self, knowledge: SeatKnowledge, deadline: float) -> Move:
        from kozel_bot.move_search import THINKING_SECONDS, MoveSearch, cpu_budget

        has_cpu, now = cpu_budget(THINKING_SECONDS), time.monotonic()
        # The time that is left is shared with the turns that are waiting, and with no other work.
        until = now + (deadline - now) / max(1, self._under_way[Priority.TURN])
        return MoveSearch(knowledge, self._random).best(lambda: has_cpu() and time.monotonic() < until)


def _load_search() -> None:
    from kozel_bot.warming import warm_up

    warm_up()
