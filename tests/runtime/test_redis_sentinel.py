"""Nothing that was told is lost in a failover, on real nodes and Sentinels."""

import asyncio
import itertools
import shutil
from contextlib import asynccontextmanager, suppress

import pytest
from prometheus_client import REGISTRY

from kozel_api.refusal import RefusedError
from kozel_lobby.notifications.streams import NoticeStreams
from kozel_lobby.storage.notices import Notices
from kozel_runtime.stores.redis import ScriptConnection, reaching_redis, run_script
from kozel_runtime.tasks import periodic
from tests.runtime.redis_nodes import DEPLOY, Group, connected, nodes_in
from tests.system.playing import eventually

ADD = "return redis.call('SADD', 'told', ARGV[1])"
READ = "return redis.call('SISMEMBER', 'told', ARGV[1])"


@pytest.fixture
def group(servers, tmp_path):
    with nodes_in(tmp_path) as make_node:
        yield Group(make_node)


async def attempt(redis, source, *args, **options):
    """Returns the script's reply, or else the refusal's text."""
    try:
        with reaching_redis():
            return await run_script(redis, redis.register_script(source), *args, **options)
    except RefusedError as refusal:
        return str(refusal)


async def succeeds(redis, value):
    return isinstance(await attempt(redis, ADD, value), int)


@asynccontextmanager
async def running(work):
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        # redis-py can swallow a cancellation.
        while not task.done():
            task.cancel()
            await asyncio.wait([task], timeout=0.1)
        assert task.cancelled(), task.exception()


async def keep_writing(redis, told):
    connection, script = ScriptConnection(redis), redis.register_script(ADD)
    for number in map(str, itertools.count()):
        with suppress(RefusedError), reaching_redis():
            await connection.run(script, number)
            told.append(number)
        await asyncio.sleep(0.002)


async def goes_on(told):
    before = len(told)
    await eventually(lambda: len(told) > before + 10)


def replicas(state):
    return REGISTRY.get_sample_value("kozel_redis_replicas", {"state": state})


async def test_a_switchover_under_writes_loses_nothing_and_subscribers_follow(group):
    old, told = group.primary, []
    async with connected(**group.settings) as redis, connected(durable=False, **group.settings) as lobby:
        streams = NoticeStreams(lobby)
        async with running(keep_writing(redis, told)), running(periodic(0.05, streams.listen)):
            await goes_on(told)
            await eventually(streams.is_ready)
            await Notices(lobby).revoke(["before"])
            group.sentinels[1].client.sentinel_failover("kozel")
            await eventually(lambda: group.primary is not old)
            await goes_on(told)
            await eventually(lambda: group.primary.client.pubsub_numsub("kozel:lobby:notices")[0][1])
            await eventually(streams.is_ready)
            stream = streams.stream()
            assert (await anext(stream)).revoked_sessions == ["before"]
            await eventually(lambda: succeeds(lobby, "lobby"))
            await Notices(lobby).revoke(["after"])
            assert (await anext(stream)).revoked_sessions == ["after"]
            await stream.aclose()
    assert set(told) - group.primary.client.smembers("told") == set()


async def test_a_wiped_primary_that_restarts_at_once_waits_and_comes_back_as_a_replica(group):
    old, told = group.primary, []
    async with connected(**group.settings) as redis, running(keep_writing(redis, told)):
        await goes_on(told)
        old.kill()
        shutil.rmtree(old.data / "appendonlydir")
        old.run(DEPLOY / "start-node.sh", "kozel", old.address, group.addresses, old.data, old.conf)
        group.hurried()
        await eventually(lambda: group.primary is not old and old.follows(group.primary))
        await goes_on(told)
    assert "has no data" in old.log.read_text()
    assert set(told) - group.primary.client.smembers("told") == set()


async def test_play_needs_one_replica_and_pauses_with_none_unless_the_operator_chooses(group):
    primary, (first, second) = group.primary, group.replicas
    with group.sentinels[0].silent(), first.silent():
        async with connected(**group.settings) as redis:
            await eventually(lambda: succeeds(redis, "two copies"))
            assert second.client.sismember("told", "two copies")
            await eventually(lambda: (replicas("known"), replicas("in_step")) == (2, 1))

            with second.silent():
                primary.client.sadd("told", "one copy")
                # Neither a repeat that writes nothing nor a read may tell of it.
                *outcomes, revocation = await asyncio.gather(
                    attempt(redis, ADD, "one copy"),
                    attempt(redis, READ, "one copy"),
                    Notices(redis).revoke(["session"]),
                    return_exceptions=True,
                )
                assert all("NoReplicaError" in str(outcome) for outcome in [*outcomes, revocation])
                await eventually(lambda: replicas("in_step") == 0)
                assert "NoReplicaError" in await attempt(redis, ADD, "a lease", wait=False)
                async with connected(**group.settings, redis_replicas=0) as daring:
                    await eventually(lambda: succeeds(daring, "by choice"))

            await eventually(lambda: succeeds(redis, "back"))
            assert second.client.smembers("told") == {"two copies", "one copy", "by choice", "back"}

            # Without a majority of the Sentinels, the silent replica might have been promoted.
            group.sentinels[1].kill()

            async def is_in_doubt():
                return "PrimaryInDoubtError" in str(await attempt(redis, ADD, "unconfirmed"))

            assert not await succeeds(redis, "unconfirmed")
            await eventually(is_in_doubt)
