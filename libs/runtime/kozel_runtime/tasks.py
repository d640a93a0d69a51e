"""Running coroutines: together, periodically, or in the background."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from prometheus_client import Counter

from kozel_api.refusal import RefusedError
from kozel_runtime.jobs import PATIENCE_SECONDS, Job, JobHungError
from kozel_runtime.logs import log

T = TypeVar("T")

FAILURES = Counter("kozel_task_failures", "Background tasks that ended with an unexpected error.")

_RETRY_SECONDS = 2


async def cancel_all(*tasks: asyncio.Task[Any]) -> None:
    """Cancels the tasks repeatedly until they end, since some libraries swallow a cancellation."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.1)


async def wait_at_most(event: asyncio.Event, seconds: float) -> None:
    """Returns when the event is set, or else when the time is up."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


async def first_to_end(*works: Coroutine[Any, Any, None]) -> None:
    """Runs the coroutines together until one returns or raises, and cancels the rest."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await cancel_all(*tasks)
    errors = [task.exception() for task in done if not task.cancelled()]
    for error in filter(None, errors):
        raise error


async def periodic(
    seconds: float, job: Callable[[], Awaitable[object]], *, patience: float = PATIENCE_SECONDS
) -> None:
    """Runs the job for ever, with a pause between runs, which is short after a failure.

    A failure is a RefusedError, and only the second in a row is logged. Any other exception is raised.
    A job that works for `patience` seconds without ending a round is cancelled, and run again.
    """
    watch, failures = Job(_name_of(job), patience), 0
    with watch.watching():
        while True:
            try:
                await watch.run(job)
                failures = 0
            except (RefusedError, JobHungError):
                failures += 1
                if failures == 2:
                    log.warning("a job must wait", job=watch.name, reason=watch.reason)
            await asyncio.sleep(min(seconds, _RETRY_SECONDS) if failures else seconds)


async def vital(loop: Callable[[], Awaitable[object]], *, patience: float = PATIENCE_SECONDS) -> None:
    """Runs a loop that cannot be restarted. Raises JobHungError if it hangs, which ends the process."""
    watch = Job(_name_of(loop), patience)
    with watch.watching():
        await watch.run(loop)


def _name_of(work: Callable[..., object]) -> str:
    return (work.func if isinstance(work, partial) else work).__qualname__.rpartition("<locals>.")[2]


class BackgroundTasks:
    """Holds tasks that nobody awaits, which could otherwise be garbage-collected before they finish."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._tasks)

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)
        return task

    def _finish(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, RefusedError):
            log.error("a background task failed", exc_info=error)
            FAILURES.inc()

    async def cancel(self) -> None:
        await cancel_all(*self._tasks)
