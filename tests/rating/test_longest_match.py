"""The result of the longest match goes from Redis through NATS to the archive, all real, and stays whole."""

import json
import random
from contextlib import AsyncExitStack
from functools import cache
from types import SimpleNamespace

import pytest
from redis.asyncio import Redis

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.internal.v1.table_pb2 import ConfirmResultResponse
from kozel_api.refusal import RefusedError
from kozel_cli.stack import stores
from kozel_engine import TILES
from kozel_engine.shuffle import MAX_ROUNDS
from kozel_runtime.contracts.result_packing import packed
from kozel_runtime.contracts.results import ResultConsumer
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesNats
from kozel_runtime.stores.nats import NatsClient
from kozel_table.publisher import Publisher
from kozel_table.store import Store, Write
from tests.servers import running_store
from tests.table.harness import TableHarness, opening
from tests.waiting import eventually

# Every tile is laid, each after a knock by every other seat.
MOST_MOVES = 4 * len(TILES)


def stopped(table_id):
    harness = TableHarness.dealt(table_id=table_id)
    harness.apply(harness.table.stop(harness.now, 0))
    return harness.result


@cache
def longest():
    """Longer than any real match, and less regular: the archive does not read the moves."""
    result, chance = stopped("longlonglong"), random.Random(1)
    tiles = list(map(str, TILES))
    moves = [f"{seat} {end}:{tile}" for seat in range(4) for end in "LRUD" for tile in tiles]
    knocks = [f"{seat} knock" for seat in range(4)]
    rounds = [
        {
            "reveal": chance.randbytes(32).hex(),
            "hands": chance.sample(tiles, len(tiles)),
            "moves": chance.choices(moves, k=len(tiles)) + chance.choices(knocks, k=MOST_MOVES - len(tiles)),
            "by": chance.choices(["player", "forced", "timeout", "fallback"], k=MOST_MOVES),
            "took_ms": chance.choices(range(100_000), k=MOST_MOVES),
        }
        for _ in range(MAX_ROUNDS)
    ]
    result.record = json.dumps(json.loads(result.record) | {"rounds": rounds})
    return result


async def archive_all(servers, nats_url, rating, *encoded):
    """Leaves the results in Redis as a table does, and returns once rating has confirmed them all."""
    confirmed = set()

    async def confirm(_method, request):
        confirmed.update([request.match_id, *request.more_match_ids])
        return ConfirmResultResponse(confirmed_all=True)

    redis_url = servers.get("redis", lambda folder: running_store(stores.Redis, folder)).url
    async with Redis.from_url(redis_url) as redis, AsyncExitStack() as closing:
        await redis.flushdb()
        store = Store(redis, max_tables=2)
        await store.renew("a", "a:1")
        await redis.persist("kozel:lease:a")
        for data in encoded:
            match_id = MatchResult.FromString(data).summary.match_id
            await store.create("a", opening(table_id=match_id, player_prefix=match_id))
            assert not await store.append("a", [Write(match_id, 1, 1, [b"entry"], result=data)])
        service = Service("rating", closing)
        nats = NatsClient(service, UsesNats(secret="s" * 32, nats_url=nats_url))
        await nats.first_connected.wait()
        for stream in await nats.jetstream.streams_info():
            await nats.jetstream.delete_stream(stream.config.name)
        tables = SimpleNamespace(stub=SimpleNamespace(ConfirmResult=None), call=confirm)
        service.spawn(ResultConsumer("rating", nats, tables, rating.archive.add).run())
        service.spawn(Publisher(nats, store).publish_results())
        await eventually(lambda: len(confirmed) == len(encoded))


@pytest.mark.parametrize("stored", [packed, bytes], ids=["by this release", "by an earlier one"])
async def test_the_longest_match_is_archived_whole_and_so_is_the_next(servers, nats_url, rating, stored):
    results = [longest(), stopped("shortshort22")]
    await archive_all(servers, nats_url, rating, *(stored(each.SerializeToString()) for each in results))
    for each in results:
        is_whole = (await rating.archive.find(each.summary.match_id)).record == each.record
        assert is_whole


async def test_a_replica_that_cannot_unpack_a_result_does_not_take_it_for_archived(rating):
    with pytest.raises(json.JSONDecodeError):
        await rating.archive.add([MatchResult.FromString(packed(longest().SerializeToString()))])
    with pytest.raises(RefusedError):
        await rating.archive.find("longlonglong")


def test_a_usual_result_stays_as_every_release_reads_it():
    data = stopped("shortshort22").SerializeToString()
    assert packed(data) == data
