"""A service's life: start, run until a signal, fail readiness, wait, and close in reverse order."""

import asyncio
import gc
import signal
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from contextvars import copy_context
from importlib.metadata import version
from typing import Any, TypeVar

import uvloop

from kozel_runtime.health import Health, ops_app, watch_loop_lag
from kozel_runtime.http.server import listen, serving_http
from kozel_runtime.jobs import JOBS_OF_SERVICE
from kozel_runtime.logs import configure_logs, log
from kozel_runtime.settings import ServiceSettings
from kozel_runtime.tasks import cancel_all
from kozel_runtime.tracing import start_tracing

T = TypeVar("T")
S = TypeVar("S", bound=ServiceSettings)


class Service:
    def __init__(self, name: str, closing: AsyncExitStack) -> None:
        self.name = name
        self.health = Health()
        self.failed = False
        self.stop = asyncio.Event()
        self._closing = closing

    async def enter(self, resource: AbstractAsyncContextManager[T]) -> T:
        return await self._closing.enter_async_context(resource)

    def on_stop(self, close: Callable[[], Awaitable[object]]) -> None:
        self._closing.push_async_callback(close)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Starts a task that runs until the service stops. If it crashes, the process ends."""
        context = copy_context()
        context.run(JOBS_OF_SERVICE.set, self.health.jobs)
        task = asyncio.create_task(work, context=context)
        task.add_done_callback(self._note_crash)
        self.on_stop(lambda: cancel_all(task))

    def _note_crash(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            log.error("a task crashed", exc_info=error)
            self.failed = True
            self.stop.set()


def run(name: str, settings: S, start: Callable[[Service, S], Awaitable[None]]) -> int:
    """Runs a service until it is stopped, and returns the process's exit status."""
    configure_logs(name, settings.log_level)
    return uvloop.run(_serve(name, settings, start))


async def _serve(name: str, settings: S, start: Callable[[Service, S], Awaitable[None]]) -> int:
    async with AsyncExitStack() as closing:
        service = Service(name, closing)
        for signum in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(signum, service.stop.set)
        if settings.otlp_endpoint:
            closing.callback(start_tracing(name, settings.otlp_endpoint, settings.trace_ratio).shutdown)
        # The operators' port closes last, but begins to answer only when everything has started.
        ops = await closing.enter_async_context(AsyncExitStack())
        ops_listener = listen(settings.ops_host, settings.ops_port)
        await start(service, settings)
        await ops.enter_async_context(serving_http(ops_app(service.health), ops_listener))
        for watch in (watch_loop_lag(), service.health.watch_jobs(), *service.health.watches()):
            service.spawn(watch)
        _tune_gc()
        log.info("started", version=version("kozel"))
        await service.stop.wait()
        log.info("stopping")
        service.health.stopping = True
        await asyncio.sleep(settings.drain_seconds)
    return int(service.failed)


def _tune_gc() -> None:
    """Makes full collections rare: one pauses every table and socket, and frees little.

    Young collections stay frequent. Their threshold counts allocations less deallocations, so with a higher
    one, a steady turnover of tables would pile up young objects for one long pause.
    """
    gc.freeze()
    gc.set_threshold(700, 5, 1000)
