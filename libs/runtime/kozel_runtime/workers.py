"""Worker processes, for work on a caller's JSON, file or list that would hold up a service's event loop.

A thread would not do: each time that the loop gives up the GIL, as on every read and write, it waits 5 ms to
have it back. Nor would `ProcessPoolExecutor`, whose processes outlive a killed service and never go idle.
"""

import asyncio
import pickle
import socket
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

import prometheus_client

from kozel_api.refusal import overloaded, unavailable
from kozel_runtime import worker_process
from kozel_runtime.logs import log
from kozel_runtime.worker_process import LENGTH

T = TypeVar("T")

MAX_JOBS, MAX_JOBS_OF_CALLER = 64, 16
MAX_JOB_SECONDS = 30
IDLE_SECONDS = 60

JOBS = prometheus_client.Counter("kozel_worker_jobs", "Jobs for worker processes.", ["outcome"])
for _outcome in ("done", "failed", "refused"):
    JOBS.labels(_outcome)


class Workers:
    """A pool of processes of low priority, which start when needed and end when idle."""

    def __init__(self, processes: int, idle_seconds: float = IDLE_SECONDS) -> None:
        self._free = asyncio.Semaphore(processes)
        self._idle_seconds = idle_seconds
        # The idle processes, each with the timer that will end it.
        self._idle: dict[_Process, asyncio.TimerHandle] = {}
        self._jobs: Counter[str] = Counter()
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def run(self, job: Callable[[], T], *, caller: str = "", is_small: bool = False) -> T:
        """Returns what the job returns, or raises its RefusedError. Raises UNAVAILABLE if too many wait.

        The job is a `partial` of a module's function, and must pickle. Named callers take turns, so one with
        many jobs delays another by one. A small job runs in place, since sending it would cost more.
        """
        if is_small:
            return job()
        async with self._turn_of(caller), self._free:
            outcome = await self._ask(pickle.dumps(job))
        result: T
        result, error = pickle.loads(outcome)
        if error:
            raise error
        return result

    async def close(self) -> None:
        for process in list(self._idle):
            self._end_idle(process)

    @asynccontextmanager
    async def _turn_of(self, caller: str) -> AsyncIterator[None]:
        if self._jobs.total() >= MAX_JOBS or (caller and self._jobs[caller] >= MAX_JOBS_OF_CALLER):
            JOBS.labels("refused").inc()
            raise overloaded(1)
        self._jobs[caller] += 1
        try:
            async with self._turns[caller] if caller else asyncio.Lock():
                yield
        finally:
            self._jobs[caller] -= 1
            if not self._jobs[caller]:
                del self._jobs[caller]
                self._turns.pop(caller, None)

    async def _ask(self, job: bytes) -> bytes:
        process = None
        try:
            async with asyncio.timeout(MAX_JOB_SECONDS):
                process = self._take_idle() or _Process()
                outcome = await process.ask(job)
        except BaseException as failure:
            # A cancellation ends the process too, since nobody wants its result.
            if process:
                process.end()
            if not isinstance(failure, OSError | EOFError):
                raise
            JOBS.labels("failed").inc()
            log.warning("a worker process failed", reason=type(failure).__name__)
            raise unavailable("a worker process") from None
        JOBS.labels("done").inc()
        loop = asyncio.get_running_loop()
        self._idle[process] = loop.call_later(self._idle_seconds, partial(self._end_idle, process))
        return outcome

    def _take_idle(self) -> "_Process | None":
        if not self._idle:
            return None
        # The one used last is taken, so that a spare one stays idle and ends.
        process, timer = self._idle.popitem()
        timer.cancel()
        return process

    def _end_idle(self, process: "_Process") -> None:
        self._idle.pop(process).cancel()
        process.end()


class _Process:
    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(False)
        with theirs:
            # uvloop's own subprocesses are forked, and a process that has used gRPC must not fork.
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", worker_process.__name__], stdin=theirs.fileno()
            )

    async def ask(self, job: bytes) -> bytes:
        await asyncio.get_running_loop().sock_sendall(self._socket, LENGTH.pack(len(job)) + job)
        return await self._read(*LENGTH.unpack(await self._read(LENGTH.size)))

    def end(self) -> None:
        self._child.kill()
        self._socket.close()
        asyncio.get_running_loop().run_in_executor(None, self._child.wait)

    async def _read(self, size: int) -> bytes:
        parts = []
        while size:
            part = await asyncio.get_running_loop().sock_recv(self._socket, min(size, 1 << 18))
            if not part:
                raise EOFError
            parts.append(part)
            size -= len(part)
        return b"".join(parts)
