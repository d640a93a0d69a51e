import asyncio
import threading
from contextlib import AsyncExitStack

import nats
import pytest
from nats.errors import NoRespondersError

from kozel_bot import main, worker
from kozel_bot.settings import Settings
from kozel_cli.stack.stores import Nats
from kozel_runtime.contracts.subjects import TURNS
from kozel_runtime.service import Service
from tests.servers import running_store


async def test_a_replica_that_warms_first_is_unready_and_gets_no_turn_until_it_is_warm(servers, monkeypatch):
    url = servers.get("nats", lambda folder: running_store(Nats, folder)).url
    began, loaded = threading.Event(), threading.Event()
    monkeypatch.setattr(worker, "_load_search", lambda: (began.set(), loaded.wait()))
    settings = Settings(secret="s" * 32, nats_url=url, table_target="127.0.0.1:1", warm_first=True)
    async with AsyncExitStack() as closing, await nats.connect(url) as client:
        closing.callback(loaded.set)
        service = Service("bot", closing)
        await main.start(service, settings)
        await asyncio.to_thread(began.wait)
        assert "search" in await service.health.missing()
        with pytest.raises(NoRespondersError):
            await client.request(TURNS, timeout=60)
        loaded.set()
        while await service.health.missing():
            await asyncio.sleep(0.01)
