import asyncio

import pytest
from prometheus_client import REGISTRY

from kozel_runtime import health as health_module
from tests.waiting import eventually


async def is_gone(_mended):
    return False


async def hangs(mended):
    return await mended.wait()


async def raises(_mended):
    raise RuntimeError("unforeseen")


@pytest.mark.parametrize("trouble", [is_gone, hangs, raises])
async def test_the_gauge_follows_a_dependency_down_and_up_again(trouble, monkeypatch):
    for constant in ("_CHECK_PATIENCE_SECONDS", "_RECHECK_PRESENT_SECONDS", "_RECHECK_MISSING_SECONDS"):
        monkeypatch.setattr(health_module, constant, 0.01)
    name, health, mended = trouble.__name__, health_module.Health(), asyncio.Event()
    mended.set()

    async def check():
        return mended.is_set() or await trouble(mended)

    def gauge():
        return REGISTRY.get_sample_value("kozel_dependency_up", {"dependency": name})

    health.needs(name, check)
    [watch] = map(asyncio.create_task, health.watches())
    try:
        await eventually(lambda: gauge() == 1)
        mended.clear()
        await eventually(lambda: gauge() == 0)
        mended.set()
        await eventually(lambda: gauge() == 1)
    finally:
        watch.cancel()
