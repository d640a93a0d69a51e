"""Redis nodes and Sentinels on loopback, set up from the files that operators are given."""

import asyncio
import os
import re
import signal
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path

import redis

from kozel_cli.programs import find
from kozel_cli.programs.process import spawn
from kozel_cli.stack.ports import LOOPBACK, Ports
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesRedis
from kozel_runtime.stores.redis import connect_redis
from tests.waiting import wait_until

DEPLOY = Path(__file__).parents[2] / "deploy" / "redis"
PASSWORD, ENCODED_PASSWORD, SENTINEL_PASSWORD = "p@ss/word", "p%40ss%2Fword", "watchword"


class Node:
    def __init__(self, folder, port, password=PASSWORD):
        self.port = port
        self.address = f"{LOOPBACK}:{port}"
        self.url = f"redis://:{ENCODED_PASSWORD}@{self.address}"
        self.data = folder / str(port)
        self.conf = folder / f"{port}.conf"
        self.log = folder / f"{port}.log"
        self.client = redis.Redis(LOOPBACK, port, password=password, decode_responses=True, retry=None)
        self.process = None
        self._own_lines = [f"bind {LOOPBACK}", f"port {port}", f"requirepass {password}"]

    def configure(self, *lines):
        self.data.mkdir(exist_ok=True)
        self.conf.write_text("\n".join([*self._own_lines, *lines]))

    def start(self, *lines):
        self.configure((DEPLOY / "redis.conf").read_text(), f"masterauth {PASSWORD}", *lines)
        self.run(find("redis"), self.conf)

    def run(self, *command):
        path = f"{find('redis').parent}:{os.environ['PATH']}"
        environment = {"PATH": path, "REDISCLI_AUTH": SENTINEL_PASSWORD}
        with self.log.open("ab") as log:
            self.process = spawn(
                command, cwd=self.data, env=environment, stdout=log, stderr=subprocess.STDOUT
            )

    def is_up(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()

    def follows(self, primary):
        info = self.client.info("replication") if self.is_up() else {}
        return (info.get("master_port"), info.get("master_link_status")) == (primary.port, "up")

    @contextmanager
    def silent(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def kill(self):
        self.client.close()
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


@contextmanager
def nodes_in(folder):
    """Yields a function that makes a node, which is killed at the end."""
    nodes = []
    with Ports() as ports:

        def make(password=PASSWORD):
            nodes.append(Node(folder, ports.take(), password))
            return nodes[-1]

        try:
            yield make
        finally:
            for node in nodes:
                node.kill()


class Group:
    """A primary, two replicas and three Sentinels, which start no failover until they are `hurried`."""

    def __init__(self, make_node):
        self.nodes = primary, *replicas = [make_node() for _ in range(3)]
        self.sentinels = [make_node(SENTINEL_PASSWORD) for _ in range(3)]
        self.addresses = ",".join(sentinel.address for sentinel in self.sentinels)
        self.settings = {
            "redis_url": f"redis+sentinel://:{ENCODED_PASSWORD}@{self.addresses}/kozel",
            "redis_sentinel_password": SENTINEL_PASSWORD,
        }
        primary.start()
        wait_until(primary.is_up, "the primary")
        for replica in replicas:
            replica.start(f"replicaof {LOOPBACK} {primary.port}")
        wait_until(lambda: all(replica.follows(primary) for replica in replicas), "the replicas")
        for sentinel in self.sentinels:
            self._start_sentinel(sentinel, primary)
        wait_until(self.is_healthy, "the Sentinels")

    def _start_sentinel(self, sentinel, primary):
        shipped = (
            (DEPLOY / "sentinel.conf").read_text().replace("10.0.0.1 6379", f"{LOOPBACK} {primary.port}")
        )
        sentinel.configure(
            re.sub(r"(after-milliseconds kozel) \d+", r"\1 60000", shipped),
            f"sentinel auth-pass kozel {PASSWORD}",
            f"sentinel myid {sentinel.port:040}",
            # They would take 2 s to find each other.
            *(
                f"sentinel known-sentinel kozel {LOOPBACK} {other.port} {other.port:040}"
                for other in self.sentinels
                if other is not sentinel
            ),
        )
        sentinel.run(find("redis"), sentinel.conf, "--sentinel")

    def is_healthy(self):
        """Returns whether every Sentinel sees two replicas in step with the primary."""
        return all(
            sentinel.is_up()
            and [each.get("master-link-status") for each in sentinel.client.sentinel_slaves("kozel")]
            == ["ok"] * 2
            for sentinel in self.sentinels
        )

    def hurried(self):
        for sentinel in self.sentinels:
            sentinel.client.sentinel_set("kozel", "down-after-milliseconds", 1200)

    @property
    def primary(self):
        _, port = self.sentinels[-1].client.sentinel_get_master_addr_by_name("kozel", return_responses=True)
        return next(node for node in self.nodes if node.port == port)

    @property
    def replicas(self):
        primary = self.primary
        return [node for node in self.nodes if node is not primary]


@asynccontextmanager
async def connected(*, durable=True, stops=False, **settings):
    """Yields a client as a service has it. `stops` is whether the service must stop as failed."""
    async with AsyncExitStack() as closing:
        service = Service("test", closing)
        yield connect_redis(service, UsesRedis(secret="s" * 32, **settings), durable=durable)
        if stops:
            await asyncio.wait_for(service.stop.wait(), 60)
    assert service.failed == stops
