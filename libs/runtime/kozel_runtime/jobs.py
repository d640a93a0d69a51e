"""Watches background jobs, so that none stops unnoticed.

A job works in rounds. A round is one run of a `periodic` job, or what a loop does between two `idle` waits.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from prometheus_client import Counter, Gauge

from kozel_api.refusal import RefusedError
from kozel_runtime.logs import log

T = TypeVar("T")

STOPPED = Gauge("kozel_job_stopped", "Whether a background job is hung, or keeps failing.", ["name"])
ROUNDS = Counter("kozel_job_rounds", "Rounds of work of a background job.", ["name", "outcome"])

PATIENCE_SECONDS = 60
HOUSEKEEPING_PATIENCE_SECONDS = 3600
FAILING_SECONDS = 30
# A job that has been idle for this long no longer counts as stopped: another replica has done its work.
_RECOVERED_SECONDS = 5
# A job's time-out is counted in ticks, so that a process that wakes from a freeze sees no hung jobs.
_TICKS = 6

# `Service.spawn` sets it, since tests run several services in one process.
JOBS_OF_SERVICE: ContextVar[set["Job"]] = ContextVar("jobs_of_service")
_CURRENT: ContextVar["Job | None"] = ContextVar("job", default=None)


class JobHungError(Exception):
    """A round of a job has taken too long."""


class Job:
    """The state of one background job. A round that takes over `patience` seconds has hung."""

    def __init__(self, name: str, patience: float) -> None:
        self.name = name
        # Why the last round did not end well.
        self.reason = ""
        self.dependency = ""
        self.has_hung = False
        self._patience = patience
        self._counts = {each: ROUNDS.labels(self.name, each) for each in ("done", "failed", "hung")}
        self._deadline: asyncio.Timeout | None = None
        self._ticks = 0
        self._is_in_round = False
        self._idle_since: float | None = None
        self._failing_since: float | None = None
        self._keeps_failing = False

    @property
    def is_stopped(self) -> bool:
        return (self.has_hung or self._keeps_failing) and not self._has_been_idle()

    @property
    def is_stuck(self) -> bool:
        """Whether it has hung and ignores cancellation, so that only a restart of the process can help."""
        return self._ticks > 2 * _TICKS

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Shows the job in its service's health and in the metrics, and makes it this task's job."""
        loop, jobs = asyncio.get_running_loop(), JOBS_OF_SERVICE.get(set())
        timer: asyncio.TimerHandle

        def tick() -> None:
            nonlocal timer
            timer = loop.call_later(self._patience / _TICKS, tick)
            if self._deadline and self._idle_since is None:
                self._ticks += 1
                if self._ticks > _TICKS and not self._deadline.expired():
                    self._deadline.reschedule(loop.time())
                    self._note_hang()

        timer = loop.call_later(self._patience / _TICKS, tick)
        STOPPED.labels(self.name).set_function(lambda: self.is_stopped)
        jobs.add(self)
        _CURRENT.set(self)
        try:
            yield
        finally:
            jobs.discard(self)
            timer.cancel()

    async def run(self, work: Callable[[], Awaitable[object]]) -> None:
        """Runs the work once. If a round outlasts the patience, cancels it and raises JobHungError."""
        self._is_in_round = False
        try:
            async with asyncio.timeout(None) as self._deadline:
                await work()
        except TimeoutError:
            if self._deadline and self._deadline.expired():
                raise JobHungError(self.name) from None
            raise
        except RefusedError as refusal:
            self.note_failure(refusal)
            raise
        else:
            self._note_success()
        finally:
            self._deadline, self._ticks = None, 0

    async def idle(self, waiting: Awaitable[T]) -> T:
        self.note_round()
        self._idle_since = time.monotonic()
        try:
            return await waiting
        finally:
            if self._has_been_idle():
                self._clear_failures()
            self._idle_since = None

    def note_round(self) -> None:
        if self._is_in_round:
            self._note_success()
        self._is_in_round, self._ticks = True, 0

    def note_step(self) -> None:
        self._ticks = 0

    def note_failure(self, error: Exception, dependency: str = "") -> None:
        now = time.monotonic()
        self._counts["failed"].inc()
        self._is_in_round, self._ticks, self.has_hung = False, 0, False
        self.reason = str(error) or type(error).__name__
        self.dependency = error.dependency if isinstance(error, RefusedError) else dependency
        if self._failing_since is None:
            self._failing_since = now
        elif now - self._failing_since >= FAILING_SECONDS and not self._keeps_failing:
            self._keeps_failing = True
            log.error("a job keeps failing", job=self.name, reason=self.reason)

    def _note_hang(self) -> None:
        self._counts["hung"].inc()
        self.has_hung, self.reason = True, f"a round took over {self._patience:g} s"
        log.error("a job has hung", job=self.name, reason=self.reason)

    def _note_success(self) -> None:
        self._counts["done"].inc()
        self._clear_failures()

    def _clear_failures(self) -> None:
        self.has_hung, self._keeps_failing, self._failing_since = False, False, None

    def _has_been_idle(self) -> bool:
        return self._idle_since is not None and time.monotonic() - self._idle_since >= _RECOVERED_SECONDS


def idle(waiting: Awaitable[T]) -> Awaitable[T]:
    """Ends a round of this task's job, and waits for more work. Such a wait may last for ever."""
    job = _CURRENT.get()
    return job.idle(waiting) if job else waiting


def note_round() -> None:
    """Ends a round of this task's job, for a loop whose waits are short."""
    if job := _CURRENT.get():
        job.note_round()


def stepwise(backlog: Iterable[T]) -> Iterator[T]:
    """Restarts the time-out of this task's job at each item, so that a long backlog is not a hang."""
    for item in backlog:
        if job := _CURRENT.get():
            job.note_step()
        yield item


def note_failure(error: Exception, dependency: str = "") -> None:
    """Ends a round of this task's job as failed, for a loop that carries on after an error."""
    if job := _CURRENT.get():
        job.note_failure(error, dependency)
