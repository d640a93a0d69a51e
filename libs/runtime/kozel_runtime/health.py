"""The port for operators: /healthz, /readyz and /metrics."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine

from prometheus_client import CONTENT_TYPE_LATEST, Gauge, Histogram, generate_latest
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from kozel_runtime.jobs import Job, JobHungError
from kozel_runtime.logs import log

LATENCY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
LOOP_LAG = Histogram("kozel_event_loop_lag_seconds", "How late a timer fires.", buckets=LATENCY_BUCKETS)
DEPENDENCY_UP = Gauge(
    "kozel_dependency_up", "Whether a store or service that this replica needs is there.", ["dependency"]
)

_CHECK_PATIENCE_SECONDS = 3
_RECHECK_PRESENT_SECONDS = 15
_RECHECK_MISSING_SECONDS = 2
_RECHECK_JOBS_SECONDS = 10


class Health:
    """/healthz says that the process is alive, and /readyz that its dependencies and jobs work too."""

    def __init__(self) -> None:
        self.stopping = False
        self.jobs: set[Job] = set()
        self._checks: dict[str, Callable[[], Awaitable[bool]]] = {}

    def needs(self, name: str, check: Callable[[], Awaitable[bool]]) -> None:
        """Adds a dependency without which the replica is not ready."""
        self._checks[name] = check

    async def missing(self) -> list[str]:
        """Returns the names of the dependencies that are down."""
        if self.stopping:
            return ["stopping"]
        answers = await asyncio.gather(*(check() for check in self._checks.values()))
        return [name for name, is_up in zip(self._checks, answers, strict=True) if not is_up]

    def stopped_jobs(self) -> list[str]:
        """Returns the jobs that are hung, or keep failing on a dependency.

        A job that fails on something which readiness does not need is left out, and only raises an alert.
        """
        return sorted(
            f"job {job.name}"
            for job in self.jobs
            if job.is_stopped and (job.has_hung or job.dependency in self._checks)
        )

    def watches(self) -> list[Coroutine[None, None, None]]:
        """Returns a loop for each dependency that keeps its gauge up to date.

        Checking at each scrape would let a frozen store hold up all the metrics.
        """
        return [_watch_dependency(name, check) for name, check in self._checks.items()]

    async def watch_jobs(self) -> None:
        """Raises when a job is stuck, which ends the process."""
        while not (stuck := sorted(job.name for job in self.jobs if job.is_stuck)):
            await asyncio.sleep(_RECHECK_JOBS_SECONDS)
        raise JobHungError(", ".join(stuck))

    async def healthz(self, _request: Request) -> Response:
        if self.stopping:
            return PlainTextResponse("stopping\n", 503)
        return PlainTextResponse("ok\n")

    async def readyz(self, request: Request) -> Response:
        missing = await self.missing()
        # A probe with `?traffic` leaves jobs out: one mostly stops in all replicas, which can still serve.
        if "traffic" not in request.query_params:
            missing += self.stopped_jobs()
        return (
            PlainTextResponse(f"not ready: {', '.join(missing)}\n", 503)
            if missing
            else PlainTextResponse("ok\n")
        )

    def routes(self) -> list[Route]:
        return [Route("/healthz", self.healthz), Route("/readyz", self.readyz)]


def ops_app(health: Health) -> Starlette:
    async def metrics(_request: Request) -> Response:
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    return Starlette(routes=[*health.routes(), Route("/metrics", metrics)])


async def _watch_dependency(name: str, check: Callable[[], Awaitable[bool]]) -> None:
    is_up = False
    while True:
        # It waits first, so that a replica that is still connecting reports no outage.
        await asyncio.sleep(_RECHECK_PRESENT_SECONDS if is_up else _RECHECK_MISSING_SECONDS)
        # A check can run past its own time-out, while its driver cancels the query.
        overdue = asyncio.get_running_loop().call_later(
            _CHECK_PATIENCE_SECONDS, lambda: DEPENDENCY_UP.labels(name).set(0)
        )
        try:
            is_up = await check()
        except Exception:
            # An exception here would end the service, and this only sets a gauge.
            log.exception("a check failed", dependency=name)
            is_up = False
        finally:
            overdue.cancel()
        DEPENDENCY_UP.labels(name).set(is_up)


async def watch_loop_lag() -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + 1
        await asyncio.sleep(1)
        LOOP_LAG.observe(max(0, loop.time() - due))
