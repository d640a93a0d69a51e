"""Nothing that was told is lost in a failover, on real nodes and Sentinels."""

import asyncio
import shutil

import pytest
from prometheus_client import REGISTRY

from kozel_lobby.notifications.streams import NoticeStreams
from kozel_lobby.storage.notices import Notices
from kozel_runtime.stores.redis_sentinel import Sentinels
from kozel_runtime.tasks import periodic
from kozel_table.store import Store
from tests.runtime.redis_nodes import DEPLOY, Group, connected, nodes_in
from tests.runtime.redis_writes import ADD, READ, attempt, goes_on, keep_writing, running, succeeds
from tests.waiting import eventually


@pytest.fixture
def group(servers, tmp_path):
    with nodes_in(tmp_path) as make_node:
        yield Group(make_node)


def replicas(state):
    return REGISTRY.get_sample_value("kozel_redis_replicas", {"state": state})


async def none_in_postgres():
    return []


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
            stream = streams.stream(none_in_postgres)
            assert (await anext(stream)).revoked_sessions == ["before"]
            await eventually(lambda: succeeds(lobby, "lobby"))
            await Notices(lobby).revoke(["after"])
            async with asyncio.timeout(60):
                # The others are heartbeats.
                heard = await anext(notice async for notice in stream if notice.revoked_sessions)
            assert heard.revoked_sessions == ["after"]
            await stream.aclose()
    assert set(told) - group.primary.client.smembers("told") == set()


async def test_a_wiped_primary_that_restarts_at_once_waits_and_comes_back_as_a_replica(group):
    old, told = group.primary, []
    restart = (DEPLOY / "start-node.sh", "kozel", old.address, group.addresses, old.data, old.conf)
    async with connected(**group.settings) as redis, running(keep_writing(redis, told)):
        await goes_on(told)
        # With its disk, it is the primary again.
        old.kill()
        old.run(*restart)
        await eventually(lambda: all(replica.follows(old) for replica in group.replicas))
        await goes_on(told)

        old.kill()
        shutil.rmtree(old.data / "appendonlydir")
        old.run(*restart)
        group.hurried()
        await eventually(lambda: group.primary is not old and old.follows(group.primary))
        await goes_on(told)
    assert "has no data" in old.log.read_text()
    assert set(told) - group.primary.client.smembers("told") == set()


async def test_play_needs_one_replica_and_pauses_with_none_unless_the_operator_chooses(group, monkeypatch):
    monkeypatch.setattr("kozel_runtime.stores.redis_replicas._REQUIRED_MS", 200)
    primary, (first, second) = group.primary, group.replicas
    with group.sentinels[0].silent(), first.silent():
        async with connected(**group.settings) as redis:
            await eventually(lambda: succeeds(redis, "two copies"))
            assert second.client.sismember("told", "two copies")
            await eventually(lambda: (replicas("known"), replicas("in_step")) == (2, 1))

            with second.silent():
                primary.client.sadd("told", "one copy")
                # Neither a repeat that writes nothing nor a read may tell of it.
                outcomes = await asyncio.gather(
                    attempt(redis, ADD, "one copy"),
                    attempt(redis, READ, "one copy"),
                    # To a client, a deposed primary looks the same, and its claims are out of date.
                    Store(redis, max_tables=1).claim_of("player"),
                    Store(redis, max_tables=1).check_room(),
                    Notices(redis).revoke(["session"]),
                    return_exceptions=True,
                )
                assert all("NoReplicaError" in str(outcome) for outcome in outcomes)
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


async def test_a_service_stops_though_asking_a_sentinel_swallows_its_cancellation(monkeypatch):
    asked, swallowed = asyncio.Event(), []

    async def ask(_self, _sentinel):
        asked.set()
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            if swallowed:
                raise
            swallowed.append(True)

    # Nothing is sent, so no Sentinel is needed at that address.
    monkeypatch.setattr(Sentinels, "_ask", ask)
    async with connected(redis_url="redis+sentinel://127.0.0.1:1/kozel"):
        await asked.wait()
    assert swallowed
