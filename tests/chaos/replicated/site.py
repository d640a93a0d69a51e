"""The replicated trial's site: three machines, each with a node of every store and of every service."""

from tests.chaos.replicated import network
from tests.chaos.replicated.faults import FAULTS
from tests.chaos.replicated.nats_nodes import NatsNodes
from tests.chaos.replicated.node import PASSWORD, wait_for
from tests.chaos.replicated.postgres_nodes import PostgresNodes
from tests.chaos.replicated.redis_nodes import RedisNodes, connect
from tests.chaos.replicated.service_nodes import ServiceNodes


class ReplicatedSite:
    longest_stall = 10

    def __init__(self, logs, *, replica_wait):
        self.redis, self.nats, self.postgres = RedisNodes(logs), NatsNodes(logs), PostgresNodes(logs)
        self.stores = {"redis": self.redis, "nats": self.nats, "postgres": self.postgres}
        self.services = ServiceNodes(
            logs,
            redis_url=self.redis.url,
            redis_sentinel_password=PASSWORD,
            nats_url=self.nats.url,
            postgres_url=self.postgres.url,
            **({} if replica_wait else {"redis_replicas": 0}),
        )
        self.groups = self.stores | {"services": self.services}
        self.nodes = [node for group in self.groups.values() for node in group.nodes]
        self.url = self.services.url
        self.postgres_url = f"{self.postgres.url}?target_session_attrs=read-write&connect_timeout=2"
        self.total = self.services.total

    def start(self):
        network.create()
        for node in self.nodes:
            node.create()
        for store in self.stores.values():
            store.start()
        wait_for(self.redis.is_healthy, "Redis to have its replicas")
        wait_for(self.nats.is_up, "NATS to form its cluster")
        self.services.start()
        self.wait_healthy()

    def stop(self):
        """Does nothing, since every process ends with the sandbox."""

    def inject(self, kind, generator, waits):
        try:
            FAULTS[kind](self, generator, waits)
        finally:
            network.heal()
        self.wait_healthy()

    def wait_healthy(self):
        for name, group in self.groups.items():
            wait_for(group.is_healthy, f"{name} to be healthy")

    def connect_redis(self):
        return connect(wait_for(self.redis.leader, "Redis's primary"))
