"""Three Redis nodes and their three Sentinels, from the files that operators are given."""

import hashlib
import os
from pathlib import Path

from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.chaos.replicated.node import MACHINES, PASSWORD, Node, wait_for
from tests.chaos.replicated.programs import program

SERVICE = "kozel"
CONFIGS = Path(__file__).parents[3] / "deploy" / "redis"


def connect(node):
    port = 26379 if node.kind == "sentinel" else 6379
    return Redis(
        node.address,
        port,
        password=PASSWORD,
        protocol=2,
        socket_timeout=1,
        socket_connect_timeout=1,
        retry=Retry(NoBackoff(), 0),
    )


class RedisNodes:
    def __init__(self, logs):
        self.servers = [Node("redis", machine, logs) for machine in MACHINES]
        self.sentinels = [Node("sentinel", machine, logs) for machine in MACHINES]
        self.nodes = [*self.servers, *self.sentinels]
        self._hosts = ",".join(f"{node.address}:26379" for node in self.sentinels)
        self.url = f"redis+sentinel://:{PASSWORD}@{self._hosts}/{SERVICE}"

    def start(self):
        for node in self.servers:
            self._start_server(node, first=node is self.servers[0])
        for node in self.sentinels:
            self._start_sentinel(node, self.servers[0])

    def replace(self, node, down):
        if node in self.servers:
            self._start_server(node)
        else:
            self._start_sentinel(node, wait_for(lambda: self.leader(down), "Redis's primary"))

    def leader(self, down=()):
        """Returns the primary, if the Sentinels that are up agree on it."""
        named = {self._watched(sentinel)["ip"] for sentinel in self.sentinels if sentinel not in down}
        return next((node for node in self.servers if {node.address} == named), None)

    def follower(self, generator):
        leader = self.leader()
        return generator.choice([node for node in self.servers if node is not leader])

    def switch_over(self):
        with connect(self.sentinels[0]) as sentinel:
            return sentinel.execute_command("SENTINEL", "FAILOVER", SERVICE)

    def has_noticed(self, down):
        with connect(next(node for node in self.sentinels if node not in down)) as sentinel:
            peers = [*sentinel.sentinel_slaves(SERVICE), *sentinel.sentinel_sentinels(SERVICE)]
        missed = {peer["ip"] for peer in peers if peer["is_sdown"]}
        return all(node.address in missed for node in self.nodes if node in down)

    def is_healthy(self):
        if not (leader := self.leader()):
            return False
        for node in self.servers:
            with connect(node) as server:
                info = server.info("replication")
            link = info.get("master_host"), info.get("master_link_status")
            if node is not leader and link != (leader.address, "up"):
                return False
        for node in self.sentinels:
            with connect(node) as sentinel:
                replicas, peers = sentinel.sentinel_slaves(SERVICE), sentinel.sentinel_sentinels(SERVICE)
            flags = [each["flags"] for each in (self._watched(node), *replicas, *peers)]
            if flags != ["master", "slave", "slave", "sentinel", "sentinel"]:
                return False
        return True

    def _watched(self, node):
        with connect(node) as sentinel:
            return sentinel.sentinel_master(SERVICE)

    def _start_sentinel(self, node, primary):
        recommended = (CONFIGS / "sentinel.conf").read_text().replace("10.0.0.1", primary.address)
        own = [
            f"sentinel auth-pass {SERVICE} {PASSWORD}",
            # A wiped Sentinel that came back under a new id would be counted twice in every later vote.
            f"sentinel myid {hashlib.sha1(node.name.encode()).hexdigest()}",
        ]
        node.run([program("redis-server"), _write_config(node, recommended, own), "--sentinel"])

    def _start_server(self, node, *, first=False):
        config = _write_config(node, (CONFIGS / "redis.conf").read_text(), [f"masterauth {PASSWORD}"])
        if first:
            node.run([program("redis-server"), config])
            return
        path = os.pathsep.join([str(program("redis-server").parent), *os.get_exec_path()])
        script = ["env", f"PATH={path}", f"REDISCLI_AUTH={PASSWORD}", "sh", CONFIGS / "start-node.sh"]
        node.run([*script, SERVICE, f"{node.address}:6379", self._hosts, node.disk, config])


def _write_config(node, recommended, own):
    lines = [recommended, f"bind {node.address}", f"requirepass {PASSWORD}", *own]
    return node.write("redis.conf", "\n".join(lines))
