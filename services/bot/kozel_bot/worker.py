"""The one thread that runs searches. Live turns go before reviews."""

import asyncio
import itertools
import queue
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

from kozel_bot.knowledge import SeatKnowledge
from kozel_engine import Move
from kozel_runtime.jobs import idle
from kozel_runtime.logs import log

T = TypeVar("T")

_TURN, _IDLE = 0, 1
_WATCH_SECONDS = 10


class SearchWorker:
    def __init__(self) -> None:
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
        await self._run(_TURN, _load_search)
        self._warm.set()
        log.info("ready to search")

    async def keep_watch(self) -> None:
        """Runs for ever, and hangs if the thread does."""
        await idle(self._warm.wait())
        while True:
            await self._run(_TURN, lambda: None)
            await idle(asyncio.sleep(_WATCH_SECONDS))

    async def is_warm(self) -> bool:
        return self._warm.is_set()

    async def wait_until_warm(self) -> None:
        self._wanted.set()
        await self._warm.wait()

    async def choose(self, knowledge: SeatKnowledge, seconds: float) -> Move | None:
        """Returns a move in about `seconds`, however many turns wait. None until the search is compiled."""
        self._wanted.set()
        if not self._warm.is_set():
            return None
        deadline = time.monotonic() + seconds
        return await self._run(_TURN, lambda: self._search(knowledge, deadline))

    async def run_when_idle(self, job: Callable[[], T]) -> T:
        """Runs a job when no turn is waiting. A turn waits for the job under way, so it has to be short."""
        return await self._run(_IDLE, job)

    async def _run(self, rank: int, job: Callable[[], T]) -> T:
        future: Future[T] = Future()
        self._jobs.put((rank, next(self._order), job, future))
        return await asyncio.wrap_future(future)

    def _work(self) -> None:
        while True:
            _, _, job, future = self._jobs.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)

    def _search(self, knowledge: SeatKnowledge, deadline: float) -> Move:
        from kozel_bot.move_search import THINKING_SECONDS, MoveSearch, cpu_budget

        has_cpu, now = cpu_budget(THINKING_SECONDS), time.monotonic()
        # The time that is left is shared with the jobs that are waiting.
        until = now + (deadline - now) / (1 + self._jobs.qsize())
        return MoveSearch(knowledge, self._random).best(lambda: has_cpu() and time.monotonic() < until)


def _load_search() -> None:
    from kozel_bot.warming import warm_up

    warm_up()
