"""The client of NATS, against a cluster, a silent server and a small disk."""

import asyncio
import signal
import subprocess
from contextlib import AsyncExitStack, suppress
from urllib.parse import quote

import pytest
from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from kozel.internal.v1.events_pb2 import MatchResult
from kozel_cli.programs import find
from kozel_cli.stack.ports import Ports
from kozel_cli.stack.readiness import nats_ready
from kozel_runtime.contracts.subjects import RESULTS, RESULTS_STREAM, SET_ASIDE_STREAM, TURNS
from kozel_runtime.nats_url import NatsUrl, parse_nats_url
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesNats
from kozel_runtime.stores.nats import NATS_FAILURES, NatsClient
from kozel_table.publisher import Publisher
from kozel_table.store import DueResult
from tests.runtime.consumer_harness import ConsumerHarness
from tests.waiting import eventually

PASSWORD = "p@ss/w:rd,#%41 ә"


class Nodes:
    def __init__(self, folder, closing):
        self.folder, self.closing = folder, closing
        self.ports = closing.enter_context(Ports())
        self.processes = {}

    async def start(self, count=1, disk="1GB", *, missing=0):
        routes = [f"127.0.0.1:{self.ports.take()}" for _ in range(count)]
        for route in routes[missing:]:
            port = self.ports.take()
            config = self.folder / f"{port}.conf"
            peers = ", ".join(f'"nats://{each}"' for each in routes)
            config.write_text(
                f'listen: "127.0.0.1:{port}"\nserver_name: n{port}\n'
                f'authorization {{ user: kozel, password: "{PASSWORD}", timeout: 10 }}\n'
                f'jetstream {{ store_dir: "{self.folder}/{port}", max_file_store: {disk} }}\n'
                + (f'cluster {{ name: kozel, listen: "{route}", routes: [{peers}] }}' if count > 1 else "")
            )
            process = subprocess.Popen([find("nats"), "-c", config, "-l", config.with_suffix(".log")])
            self.processes[port] = process
            self.closing.callback(process.wait)
            self.closing.callback(process.kill)
        await eventually(lambda: all(map(nats_ready, self.processes)))

    async def connect(self):
        url = ",".join(f"nats://kozel:{quote(PASSWORD, safe='')}@127.0.0.1:{port}" for port in self.processes)
        self.service = Service("rating", self.closing)
        nats = NatsClient(self.service, UsesNats(secret="s" * 32, nats_url=url))
        await asyncio.wait_for(nats.first_connected.wait(), 60)
        return nats


@pytest.fixture
async def nodes(tmp_path):
    async with AsyncExitStack() as closing:
        yield Nodes(tmp_path, closing)


async def when_elected(call):
    async def attempt():
        with suppress(*NATS_FAILURES):
            return [await call()]

    return (await eventually(attempt))[0]


async def test_a_cluster_has_three_replicas_of_everything_and_a_silent_node_is_left(nodes):
    await nodes.start(3)
    nats = await nodes.connect()
    jetstream, name = nats.jetstream, RESULTS_STREAM.name

    def as_the_first_release():
        return jetstream.add_consumer(name, durable_name="rating", filter_subject=RESULTS, ack_wait=10)

    await when_elected(lambda: jetstream.add_stream(RESULTS_STREAM, max_age=3600))
    await when_elected(as_the_first_release)
    await when_elected(lambda: jetstream.publish(RESULTS, b"kept"))

    async def is_whole(stream):
        return await when_elected(lambda: nats.replicate(stream)) == 0

    await eventually(lambda: is_whole(RESULTS_STREAM))
    await when_elected(as_the_first_release)
    await when_elected(lambda: nats.ensure(SET_ASIDE_STREAM))
    results = await when_elected(lambda: jetstream.stream_info(name))
    assert (results.config.num_replicas, results.config.max_age) == (3, 3600)
    assert (await when_elected(lambda: jetstream.get_msg(name, 1))).data == b"kept"

    async def consumers_followers():
        cluster = (await when_elected(lambda: jetstream.consumer_info(name, "rating"))).cluster
        return cluster.leader and cluster.replicas

    assert len(await eventually(consumers_followers)) == 2
    assert (await when_elected(lambda: jetstream.stream_info(SET_ASIDE_STREAM.name))).config.num_replicas == 3

    turns = await nats.client.subscribe(TURNS)
    silent = nats.client.connected_url.port
    nodes.processes[silent].send_signal(signal.SIGSTOP)
    # More than the kernel takes, so that the connection cannot be closed in good order.
    nats.client._transport.write(b"PING\r\n" * 5_000_000)
    await eventually(lambda: nats.client.is_connected and nats.client.connected_url.port != silent)
    await nats.client.publish(TURNS, b"again")
    assert (await turns.next_msg(60)).data == b"again"


async def test_a_node_that_has_lost_its_cluster_is_left_though_it_answers_pings(nodes, monkeypatch):
    monkeypatch.setattr("kozel_runtime.stores.nats._PROBE_SECONDS", 0.01)
    monkeypatch.setattr("kozel_runtime.stores.nats._FAILED_PROBES", 1)
    monkeypatch.setattr("random.sample", lambda servers, _: servers)
    await nodes.start(3, missing=2)
    await nodes.start()
    with capture_logs() as logs:
        nats = await nodes.connect()
        await when_elected(lambda: nats.ensure(RESULTS_STREAM))
    assert nats.client.connected_url.port == list(nodes.processes)[1]
    assert "no JetStream leader" in logs[0]["event"]


async def test_results_are_consumed_on_a_small_disk(nodes):
    await nodes.start(disk="20MB")
    nats = await nodes.connect()
    with capture_logs() as logs:
        await nats.ensure(RESULTS_STREAM)
    assert [(each["log_level"], each["bytes"]) for each in logs] == [("warning", 16 << 20)]
    harness = ConsumerHarness(nodes.service, nats)
    await harness.consume("a", b"\xff\xff")
    assert harness.stored == [["a"]]
    assert await nats.replicate(RESULTS_STREAM) == 0


async def test_a_full_disk_is_a_warning_and_a_count_at_both_ends(nodes):
    class Store:
        async def take_results(self, limit):
            return [DueResult("a", 1, MatchResult().SerializeToString(), "")][:limit], 1

    def counts():
        steps = ("publish", "consume")
        return [REGISTRY.get_sample_value("kozel_result_failures_total", {"step": s}) or 0 for s in steps]

    await nodes.start(disk="100KB")
    nats, before = await nodes.connect(), counts()
    with capture_logs() as logs:
        nodes.service.spawn(Publisher(nats, Store()).publish_results())
        ConsumerHarness(nodes.service, nats).start()
        await eventually(lambda: all(now > then for now, then in zip(counts(), before, strict=True)))
    assert {(each["log_level"], each["step"], each["reason"]) for each in logs} == {
        ("warning", step, "NATS: insufficient storage resources available") for step in ("publish", "consume")
    }


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("a:4222", NatsUrl(["nats://a:4222"])),
        ("tls://u:p%40%2C@a, tls://[::1]:2,", NatsUrl(["tls://a", "tls://[::1]:2"], "u", "p@,")),
        ("nats://t%2Fken@a", NatsUrl(["nats://a"], token="t/ken")),
    ],
)
def test_a_url_names_servers_and_credentials(text, url):
    assert parse_nats_url(text) == url


@pytest.mark.parametrize("text", [",", "http://a", "nats://u:hush/@a", "u:hush@a:x", "u:hush@a,u:other@b"])
def test_a_bad_url_is_refused_without_being_quoted(text):
    with pytest.raises(ValueError, match="must") as refusal:
        UsesNats(secret="s" * 32, nats_url=text)
    assert "hush" not in str(refusal.value)
