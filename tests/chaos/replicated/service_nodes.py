"""Our own services, a replica of each on each machine, and the load balancer in front of them."""

import secrets
import sys

from kozel_cli.programs.process import spawn
from tests.chaos.replicated import network
from tests.chaos.replicated.node import MACHINES, Node, http
from tests.chaos.replicated.programs import program
from tests.metrics import total_in

_GRPC_SERVICES = ("table", "lobby", "rating")
_BALANCER = """
defaults
    mode tcp
    timeout connect 1s
    timeout client 1h
    timeout server 1h
    option redispatch 1
listen site
    bind {hub}:8080
    balance roundrobin
    default-server check inter 1s fall 2 rise 1 on-marked-down shutdown-sessions
"""


class ServiceNodes:
    url = f"http://{network.HUB}:8080"

    def __init__(self, logs, **settings):
        self.nodes = [
            Node(kind, machine, logs) for kind in (*_GRPC_SERVICES, "gateway") for machine in MACHINES
        ]
        self._logs = logs
        self._settings = settings | {"secret": secrets.token_hex(32), "address_limits": False}
        for kind in _GRPC_SERVICES:
            self._settings[f"{kind}_target"] = "ipv4:" + ",".join(
                f"{n.address}:50051" for n in self._of(kind)
            )

    def start(self):
        for node in self.nodes:
            self.replace(node, ())
        config = network.DISKS / "haproxy.cfg"
        servers = "".join(f"    server {node.name} {node.address}:8080\n" for node in self._of("gateway"))
        config.write_text(_BALANCER.format(hub=network.HUB) + servers)
        with (self._logs / "haproxy.log").open("ab") as log:
            self._balancer = spawn([program("haproxy"), "-f", config], stdout=log, stderr=log)

    def replace(self, node, down):
        command = [sys.executable, "-m", "kozel_cli", "serve", node.kind]
        node.run(command, host=node.address, ops_host=node.address, **self._settings)

    def is_healthy(self):
        for node in self.nodes:
            http.get(f"http://{node.address}:9090/readyz").raise_for_status()
        return True

    def total(self, kind, name):
        pages = (http.get(f"http://{node.address}:9090/metrics", timeout=10).text for node in self._of(kind))
        return total_in(pages, name)

    def _of(self, kind):
        return [node for node in self.nodes if node.kind == kind]
