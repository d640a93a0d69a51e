"""Redis behind one address: leaving a demoted node, and refusing one that can lose a move."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest
from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from kozel_cli.programs import find
from kozel_cli.stack.ports import LOOPBACK
from kozel_lobby.notifications.streams import NoticeStreams
from kozel_runtime.tasks import periodic
from tests.runtime.redis_nodes import ENCODED_PASSWORD, connected, nodes_in
from tests.runtime.redis_writes import ADD, attempt, goes_on, keep_writing, running, succeeds
from tests.waiting import eventually


@pytest.fixture
def make_node(servers, tmp_path):
    with nodes_in(tmp_path) as make:
        yield make


async def started(node, *lines):
    node.start(*lines)
    await eventually(node.is_up)
    return node


@asynccontextmanager
async def one_address(current):
    """Yields the URL of a proxy that, like a provider's, leaves old connections where they are."""

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def forward(reader, writer):
        node_reader, node_writer = await asyncio.open_connection(LOOPBACK, current().port)
        await asyncio.gather(copy(reader, node_writer), copy(node_reader, writer))

    async with await asyncio.start_server(forward, LOOPBACK, 0) as server:
        yield f"redis://:{ENCODED_PASSWORD}@{LOOPBACK}:{server.sockets[0].getsockname()[1]}"


def reasons(logs):
    return " ".join(line["reason"] for line in logs if line["event"] == "cannot use this Redis")


async def test_a_writer_and_a_subscriber_leave_a_demoted_node_and_the_new_one_is_checked(make_node):
    primary = old = await started(make_node())
    new = await started(make_node(), "appendfsync everysec")
    told = []
    async with (
        one_address(lambda: primary) as url,
        connected(redis_url=url) as redis,
        connected(redis_url=url, durable=False) as lobby,
        running(keep_writing(redis, told)),
        running(periodic(0.05, NoticeStreams(lobby).listen)),
    ):
        await goes_on(told)
        await eventually(lambda: old.client.pubsub_channels())
        with capture_logs() as logs:
            primary = new
            old.client.replicaof(LOOPBACK, new.port)
            await eventually(lambda: "appendfsync is everysec" in reasons(logs))
        assert REGISTRY.get_sample_value("kozel_redis_unsafe") == 1
        await eventually(lambda: new.client.pubsub_channels())
        assert not new.client.exists("told")

        new.client.config_set("appendfsync", "always")
        await goes_on(told)
        assert new.client.sismember("told", told[-1])
        assert REGISTRY.get_sample_value("kozel_redis_unsafe") == 0


async def test_a_setting_changed_under_open_connections_is_noticed(make_node):
    node = await started(make_node())
    async with connected(redis_url=node.url) as redis:
        assert await succeeds(redis, "safe")
        node.client.config_set("no-appendfsync-on-rewrite", "yes")

        async def is_refused():
            return "UnsafeSettingsError" in str(await attempt(redis, ADD, "unsafe"))

        await eventually(is_refused)


async def test_a_sentinels_address_in_a_plain_url_is_not_taken_for_hidden_settings(make_node):
    sentinel = make_node()
    sentinel.configure()
    sentinel.run(find("redis"), sentinel.conf, "--sentinel")
    await eventually(sentinel.is_up)
    with capture_logs() as logs:
        async with connected(redis_url=sentinel.url):
            await eventually(lambda: reasons(logs))
    assert reasons(logs) == "it is a Sentinel: KOZEL_REDIS_URL must then begin redis+sentinel://"


@pytest.mark.parametrize(
    "hiding", ['rename-command CONFIG ""', "user default on >p@ss/word ~* &* +@all -@dangerous"]
)
async def test_hidden_settings_must_be_vouched_for_by_name(make_node, hiding):
    node = await started(make_node(), hiding)
    everything = "appendonly,appendfsync,no-appendfsync-on-rewrite,maxmemory-policy"
    with capture_logs() as logs:
        async with connected(redis_url=node.url, redis_vouch="appendonly,appendfsync", stops=True) as redis:
            assert not await succeeds(redis, "move")
    assert f"KOZEL_REDIS_VOUCH={everything}" in reasons(logs)
    async with connected(redis_url=f"{node.url}/1?protocol=2", redis_vouch=everything) as redis:
        assert await succeeds(redis, "move")
