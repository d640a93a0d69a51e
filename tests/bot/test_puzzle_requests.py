import asyncio
import random
from contextlib import AsyncExitStack

import pytest

from kozel.internal.v1.puzzle_store_pb2 import MinedRound, RoundToMine
from kozel_bot import puzzle_requests
from kozel_bot.puzzle_requests import PuzzleResponder
from kozel_bot.settings import Settings
from kozel_bot.spare_cpu import Throttle
from kozel_bot.worker import SearchWorker
from kozel_cli.stack.stores import Nats
from kozel_runtime.contracts.subjects import PUZZLE_SEARCHES
from kozel_runtime.service import Service
from kozel_runtime.stores.nats import NatsClient
from tests.bot.puzzle_positions import FISH, match_at, round_to_mine
from tests.servers import running_store

ROUND = round_to_mine(match_at(FISH, random.Random(1)), random.Random(1))


class NoPauses(Throttle):
    """On a loaded machine the real pace would rest for most of the test."""

    def note_job(self, *_):
        pass


class Bot:
    def __init__(self, nats):
        self.nats, self.is_machine_busy = nats, lambda: False
        self.worker = SearchWorker(lambda: self.is_machine_busy())
        self.worker.throttle = NoPauses()

    async def ask(self, request):
        reply = await self.nats.client.request(PUZZLE_SEARCHES, request.SerializeToString(), 60)
        return MinedRound.FromString(reply.data)


@pytest.fixture
async def bot(servers):
    url = servers.get("nats", lambda folder: running_store(Nats, folder)).url
    settings = Settings(secret="s" * 32, nats_url=url, table_target="127.0.0.1:1")
    async with AsyncExitStack() as closing:
        bot = Bot(NatsClient(Service("bot", closing), settings))
        responder = PuzzleResponder(bot.nats, bot.worker)
        closing.push_async_callback(responder.close)
        await responder.subscribe()
        yield bot


async def test_a_bot_searches_a_round_only_with_its_search_loaded_and_cpu_to_spare(bot):
    assert await bot.ask(ROUND) == MinedRound()
    await bot.worker.warm_up(0)
    bot.is_machine_busy = lambda: True
    assert await bot.ask(ROUND) == MinedRound()
    bot.is_machine_busy = lambda: False
    first, second = await asyncio.gather(bot.ask(ROUND), bot.ask(ROUND))
    assert (first.done, [puzzle.id for puzzle in first.puzzles]) == (True, ["arel7rup4g"])
    assert second == MinedRound()


async def test_a_search_that_runs_out_of_spare_cpu_says_so_and_can_be_asked_again(bot, monkeypatch):
    await bot.worker.warm_up(0)
    readings = iter([False, False])
    bot.is_machine_busy = lambda: next(readings, True)
    with monkeypatch.context() as patch:
        patch.setattr(puzzle_requests, "_SEARCH_SECONDS", 0.2)
        assert await bot.ask(ROUND) == MinedRound()
    bot.is_machine_busy = lambda: False
    assert len((await bot.ask(ROUND)).puzzles) == 1


async def test_a_round_that_cannot_be_searched_is_done_with_and_the_next_is_served(bot):
    await bot.worker.warm_up(0)
    assert await bot.ask(RoundToMine()) == MinedRound(done=True)
    assert len((await bot.ask(ROUND)).puzzles) == 1
