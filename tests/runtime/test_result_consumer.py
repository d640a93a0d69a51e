"""The consumer of results, on a real NATS of its own."""

import asyncio
from contextlib import AsyncExitStack
from itertools import count

import pytest
from nats.js import JetStreamContext

from kozel.internal.v1.events_pb2 import MatchResult
from kozel_api.refusal import RefusedError
from kozel_cli.stack.stores import Nats
from kozel_runtime.contracts import results
from kozel_runtime.contracts.results import MAX_BATCH, ResultConsumer
from kozel_runtime.contracts.subjects import RESULTS, RESULTS_STREAM, SET_ASIDE_STREAM
from kozel_runtime.pacing import Pace
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesNats
from kozel_runtime.stores.nats import NatsClient
from tests.runtime.consumer_harness import ConsumerHarness
from tests.servers import running_store
from tests.waiting import eventually


def flat(batches):
    """Where a batch ends depends on how soon NATS delivers."""
    return [id_ for batch in batches for id_ in batch]


@pytest.fixture
async def harness(servers):
    url = servers.get("nats", lambda folder: running_store(Nats, folder)).url
    async with AsyncExitStack() as closing:
        service = Service("rating", closing)
        nats = NatsClient(service, UsesNats(secret="s" * 32, nats_url=url))
        await nats.first_connected.wait()
        for stream in await nats.jetstream.streams_info():
            await nats.jetstream.delete_stream(stream.config.name)
        await nats.ensure(RESULTS_STREAM)
        yield ConsumerHarness(service, nats)
    assert not service.failed


async def test_a_backlog_is_stored_in_order_and_confirmed_in_batches(harness):
    ids = [str(number) for number in range(MAX_BATCH + 2)]
    await harness.consume(*ids)
    assert flat(harness.stored) == ids
    assert sorted(flat(harness.confirmed)) == sorted(ids)
    assert len(harness.confirmed) <= len(harness.stored) < len(ids) / 4


async def test_an_older_table_replica_is_told_of_each_result(harness):
    harness.is_old_table = True
    await harness.consume("a", "b", "c")
    assert sorted(harness.confirmed) == [["a"], ["b"], ["c"]]


async def test_what_cannot_be_handled_is_set_aside_alone_and_never_confirmed(harness):
    await harness.consume("a", b"\xff\xff", "b", "bad", "c", "d")
    assert flat(harness.stored) == flat(harness.confirmed) == ["a", "b", "c", "d"]
    assert (await harness.nats.jetstream.stream_info(SET_ASIDE_STREAM.name)).state.messages == 2


async def test_casual_results_pass_rated_ones_that_must_wait(harness):
    harness.refusals["rated"] = 1
    await harness.consume("a", "rated", "b")
    assert flat(harness.stored) == flat(harness.confirmed) == ["a", "b", "rated"]


async def test_results_come_again_if_their_confirmation_fails(harness):
    harness.refusals["confirmation"] = 1
    await harness.consume("a")
    assert (harness.stored, harness.confirmed) == ([["a"], ["a"]], [["a"]])


async def test_a_fetch_that_returns_nothing_without_raising_is_tried_again(harness, monkeypatch):
    """The client does that when the end of an earlier fetch is reported late."""
    fetch, calls = JetStreamContext.PullSubscription.fetch, count()

    async def fetch_every_other_time(*arguments, **options):
        return await fetch(*arguments, **options) if next(calls) % 2 else []

    monkeypatch.setattr(JetStreamContext.PullSubscription, "fetch", fetch_every_other_time)
    await harness.consume("a", "b")
    assert flat(harness.stored) == ["a", "b"]


def test_a_pace_lets_a_burst_through_and_then_spaces_turns_out():
    pace = Pace(0.5, burst=2)
    assert [pace.take(now) for now in (100, 100, 100, 100.75, 200, 200)] == [0, 0, 0.5, 0.25, 0, 0]


async def test_catching_up_waits_for_a_result_that_is_on_its_way(harness, monkeypatch):
    consumer, may_store = ResultConsumer("rating", harness.nats, harness, harness.store), asyncio.Event()

    async def store_later(_results):
        await may_store.wait()

    await harness.nats.jetstream.publish(RESULTS, MatchResult().SerializeToString())
    harness.store = store_later
    harness.start()
    await eventually(lambda: harness.nats.jetstream.consumers_info(RESULTS_STREAM.name))
    monkeypatch.setattr(results, "_CATCH_UP_SECONDS", 0.3)
    with pytest.raises(RefusedError):
        await consumer.catch_up()
    may_store.set()
    monkeypatch.setattr(results, "_CATCH_UP_SECONDS", 60)
    await consumer.catch_up()
    assert harness.confirmed
