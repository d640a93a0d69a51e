"""Three NATS nodes. Their leader, here, is that of the results stream."""

import asyncio
import json

import nats

from kozel_runtime.contracts.subjects import RESULTS_STREAM
from tests.chaos.replicated.node import MACHINES, PASSWORD, Node, http
from tests.chaos.replicated.programs import program


class NatsNodes:
    def __init__(self, logs):
        self.nodes = [Node("nats", machine, logs) for machine in MACHINES]
        self.url = ",".join(f"nats://kozel:{PASSWORD}@{node.address}:4222" for node in self.nodes)

    def start(self):
        for node in self.nodes:
            self.replace(node, ())

    def replace(self, node, down):
        config = {
            "server_name": node.name,
            "listen": f"{node.address}:4222",
            "http": f"{node.address}:8222",
            "authorization": {"user": "kozel", "password": PASSWORD},
            "ping_interval": "1s",
            "ping_max": 2,
            "jetstream": {"store_dir": str(node.disk)},
            "cluster": {
                "name": "kozel",
                "listen": f"{node.address}:6222",
                "routes": [f"nats://{peer.address}:6222" for peer in self.nodes if peer is not node],
            },
        }
        node.run([program("nats-server"), "--config", node.write("nats.conf", json.dumps(config, indent=2))])

    def leader(self, down=()):
        named = {
            self._groups(node)[RESULTS_STREAM.name].get("leader") for node in self.nodes if node not in down
        }
        return next((node for node in self.nodes if {node.name} == named), None)

    def follower(self, generator):
        leader = self.leader()
        return generator.choice([node for node in self.nodes if node is not leader])

    def switch_over(self):
        """Makes the leaders of the stream and of its consumers step down."""
        leader, stream = self.leader(), RESULTS_STREAM.name
        consumers = [name for name in self._groups(leader) if name.startswith(f"{stream}.")]
        subjects = [
            f"$JS.API.STREAM.LEADER.STEPDOWN.{stream}",
            *(f"$JS.API.CONSUMER.LEADER.STEPDOWN.{name}" for name in consumers),
        ]

        async def step_down():
            async with await nats.connect(self.url.split(",")) as connection:
                answers = [json.loads((await connection.request(each, timeout=2)).data) for each in subjects]
            return all(answer.get("success") for answer in answers)

        return asyncio.run(step_down())

    def has_noticed(self, down):
        up = [node for node in self.nodes if node not in down]
        names = {node.name for node in up}
        return all(group.get("leader") in names for node in up for group in self._groups(node).values())

    def is_up(self):
        return all(self._ask(node, "healthz")["status"] == "ok" for node in self.nodes)

    def is_healthy(self):
        """Returns whether every stream and consumer has a leader, which finds both other copies current."""
        groups = {node.name: self._groups(node) for node in self.nodes}
        return self.is_up() and all(
            [copy["current"] for copy in groups[group["leader"]][name]["replicas"]] == [True, True]
            for name in {name for each in groups.values() for name in each}
            for group in (each[name] for each in groups.values())
        )

    def _groups(self, node):
        """Returns what the node knows of each Raft group, by `STREAM` or `STREAM.CONSUMER`."""
        groups = {}
        for account in self._ask(node, "jsz?accounts=true&streams=true&consumers=true")["account_details"]:
            for stream in account.get("stream_detail", ()):
                groups[stream["name"]] = stream["cluster"]
                for consumer in stream.get("consumer_detail", ()):
                    groups[f"{stream['name']}.{consumer['name']}"] = consumer["cluster"]
        return groups

    def _ask(self, node, path):
        return http.get(f"http://{node.address}:8222/{path}").json()
