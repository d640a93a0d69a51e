import asyncio
from contextlib import AsyncExitStack, suppress

import httpx
import pytest
from prometheus_client import REGISTRY

from kozel_api.refusal import unavailable
from kozel_runtime import jobs
from kozel_runtime.health import ops_app
from kozel_runtime.jobs import idle, note_failure, stepwise
from kozel_runtime.service import Service
from kozel_runtime.tasks import BackgroundTasks, periodic, vital
from tests.waiting import eventually

PATIENCE = 0.03


@pytest.fixture
async def service(monkeypatch):
    async def is_up():
        return True

    monkeypatch.setattr(jobs, "FAILING_SECONDS", 0.01)
    monkeypatch.setattr(jobs, "_RECOVERED_SECONDS", 0.05)
    async with AsyncExitStack() as closing:
        service = Service("lobby", closing)
        service.health.needs("postgres", is_up)
        yield service


async def probe(service, path):
    async with httpx.AsyncClient(transport=httpx.ASGITransport(ops_app(service.health))) as client:
        answer = await client.get(f"http://ops{path}")
    return answer.status_code, answer.text.strip()


def is_stopped(name):
    return REGISTRY.get_sample_value("kozel_job_stopped", {"name": name})


def rounds(name, outcome):
    return REGISTRY.get_sample_value("kozel_job_rounds_total", {"name": name, "outcome": outcome}) or 0


async def test_a_hung_job_shows_and_is_run_again_until_it_works(service):
    is_mended = False

    async def hangs():
        if not is_mended:
            await asyncio.Event().wait()

    service.spawn(periodic(0.01, hangs, patience=PATIENCE))
    await eventually(lambda: rounds("hangs", "hung") >= 2)
    assert is_stopped("hangs")
    assert await probe(service, "/readyz") == (503, "not ready: job hangs")
    assert await probe(service, "/readyz?traffic") == await probe(service, "/healthz") == (200, "ok")
    is_mended = True
    await eventually(lambda: not is_stopped("hangs"))
    assert await probe(service, "/readyz") == (200, "ok")


@pytest.mark.parametrize(("away", "status"), [("postgres", 503), ("rating", 200)])
async def test_a_job_that_keeps_failing_fails_readiness_only_over_a_dependency(service, away, status):
    async def fails():
        if away:
            raise unavailable("a store beside postgres", dependency=away)

    service.spawn(periodic(0.01, fails))
    await asyncio.sleep(0)
    await eventually(lambda: is_stopped("fails"))
    assert (await probe(service, "/readyz"))[0] == status
    assert await probe(service, "/readyz?traffic") == (200, "ok")
    away = None
    await eventually(lambda: not is_stopped("fails"))


async def test_a_loop_may_wait_for_work_for_ever_and_its_failures_end_with_its_work(service):
    work = asyncio.Queue()

    async def consumes():
        while True:
            if error := await idle(work.get()):
                note_failure(error)
                await asyncio.sleep(0.001)

    service.spawn(vital(consumes, patience=0.3))
    work.put_nowait(None)
    await asyncio.sleep(0.4)
    assert (rounds("consumes", "done"), rounds("consumes", "hung")) == (1, 0)
    for _ in range(10_000):
        work.put_nowait(unavailable("PostgreSQL"))
    await eventually(lambda: is_stopped("consumes"))
    while not work.empty():
        work.get_nowait()
    await eventually(lambda: not is_stopped("consumes"))
    assert not service.failed


async def test_a_backlog_may_take_longer_than_the_patience_but_no_item_of_it(service):
    done = []

    async def works_through():
        for item in stepwise(range(21)):
            await (asyncio.sleep(PATIENCE / 6) if item < 20 else asyncio.Event().wait())
            done.append(item)

    service.spawn(vital(works_through, patience=PATIENCE))
    await eventually(service.stop.is_set)
    assert len(done) == 20


async def test_a_hung_loop_that_cannot_be_begun_again_ends_the_service(service):
    service.spawn(vital(asyncio.Event().wait, patience=PATIENCE))
    await eventually(service.stop.is_set)
    assert service.failed


async def test_a_job_that_ignores_its_cancellation_ends_the_service(service):
    async def deaf():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    service.spawn(periodic(0.01, deaf, patience=PATIENCE))
    await eventually(lambda: any(job.is_stuck for job in service.health.jobs))
    service.spawn(service.health.watch_jobs())
    await eventually(lambda: service.failed)


async def test_a_task_that_nobody_awaits_is_counted_for_a_fault_and_not_for_a_refusal():
    async def fail(error):
        raise error

    tasks, before = BackgroundTasks(), REGISTRY.get_sample_value("kozel_task_failures_total")
    await asyncio.wait([tasks.start(fail(error)) for error in (KeyError(), unavailable("Redis"))])
    assert REGISTRY.get_sample_value("kozel_task_failures_total") == before + 1
