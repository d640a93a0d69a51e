"""Three PostgreSQL nodes, each with its Patroni and a member of the etcd in which Patroni keeps its lease."""

import json
import sys

import psycopg

from kozel_cli.programs.process import NOBODY
from tests.chaos.replicated.node import MACHINES, PASSWORD, Node, http, wait_for
from tests.chaos.replicated.programs import program

# What docs/stores.md recommends.
CLUSTER_SETTINGS = {
    # The shortest that Patroni allows.
    "ttl": 20,
    "loop_wait": 1,
    "retry_timeout": 9,
    "primary_start_timeout": 0,
    "synchronous_mode": True,
    "synchronous_mode_strict": True,
    "postgresql": {
        # A new primary makes its standbys' slots late, and commits wait for that.
        "use_slots": False,
        "use_pg_rewind": True,
        "remove_data_directory_on_rewind_failure": True,
        "parameters": {
            "synchronous_commit": "on",
            "wal_keep_size": "256MB",
            "wal_sender_timeout": "3s",
            "wal_receiver_timeout": "3s",
            "wal_receiver_status_interval": "1s",
            "wal_retrieve_retry_interval": "1s",
        },
    },
}


class PostgresNodes:
    def __init__(self, logs):
        self.nodes = [Node("postgres", machine, logs) for machine in MACHINES]
        hosts = ",".join(f"{node.address}:5432" for node in self.nodes)
        self.url = f"postgresql://kozel:{PASSWORD}@{hosts}/kozel"

    def start(self):
        for node in self.nodes:
            self._start_etcd(node, "new")
            self._start_patroni(node)
        wait_for(self.is_healthy, "PostgreSQL to have its standbys")
        with psycopg.connect(
            f"postgresql://postgres:{PASSWORD}@{self.leader().address}", autocommit=True
        ) as db:
            db.execute(f"CREATE ROLE kozel LOGIN PASSWORD '{PASSWORD}'")
            db.execute("CREATE DATABASE kozel OWNER kozel")

    def replace(self, node, down):
        """Starts an empty node. Its etcd member has lost its disk, so it has to join as a new one."""
        peer = next(each for each in self.nodes if each is not node)
        urls = [f"http://{node.address}:2380"]

        def members(action, **request):
            url = f"http://{peer.address}:2379/v3/cluster/member/{action}"
            return http.post(url, json=request, timeout=5).raise_for_status().json()

        def rejoin():
            member = next((each for each in members("list")["members"] if each["peerURLs"] == urls), None)
            if member and member.get("name"):
                members("remove", ID=member["ID"])
            elif member:
                return True
            return members("add", peerURLs=urls)

        wait_for(rejoin, "etcd to take a new member")
        self._start_etcd(node, "existing")
        wait_for(lambda: http.get(f"http://{node.address}:2379/health").is_success, "etcd's new member")
        self._start_patroni(node)

    def leader(self, down=()):
        return self._with_role("leader", down)

    def follower(self, generator):
        """Returns the synchronous standby, which commits wait for."""
        return self._with_role("sync_standby")

    def switch_over(self):
        leader, standby = self.leader(), self._with_role("sync_standby")
        request = {"leader": leader.name, "candidate": standby.name}
        return http.post(f"http://{leader.address}:8008/switchover", json=request, timeout=30).is_success

    def has_noticed(self, down):
        return self._with_role("sync_standby", down) not in (None, *down)

    def is_healthy(self):
        if not (leader := self.leader()) or not self._with_role("sync_standby"):
            return False
        standbys = http.get(f"http://{leader.address}:8008/patroni").json()["replication"]
        states = sorted((standby["state"], standby["sync_state"]) for standby in standbys)
        return states == [("streaming", "async"), ("streaming", "sync")] and all(
            http.get(f"http://{node.address}:8008/health").is_success for node in self.nodes
        )

    def _with_role(self, role, down=()):
        witness = next(node for node in self.nodes if node not in down)
        members = http.get(f"http://{witness.address}:8008/cluster").json()["members"]
        names = [member["name"] for member in members if member["role"] == role]
        return next((node for node in self.nodes if node.name in names), None)

    def _start_etcd(self, node, state):
        flags = {
            "name": node.name,
            "data-dir": "etcd",
            "listen-peer-urls": f"http://{node.address}:2380",
            "initial-advertise-peer-urls": f"http://{node.address}:2380",
            "listen-client-urls": f"http://{node.address}:2379",
            "advertise-client-urls": f"http://{node.address}:2379",
            "initial-cluster": ",".join(f"{each.name}=http://{each.address}:2380" for each in self.nodes),
            "initial-cluster-state": state,
            # Without it, a member that was cut off deposes the leader when it returns.
            "pre-vote": "true",
        }
        node.run([program("etcd"), *(f"--{name}={value}" for name, value in flags.items())], log="etcd")

    def _start_patroni(self, node):
        config = {
            "scope": "kozel",
            "name": node.name,
            "restapi": {"listen": f"{node.address}:8008", "connect_address": f"{node.address}:8008"},
            # It asks only its own member, so that no time is spent on one that is lost.
            "etcd3": {"hosts": [f"{node.address}:2379"], "use_proxies": True},
            "watchdog": {"mode": "off"},
            "bootstrap": {
                "dcs": CLUSTER_SETTINGS,
                "initdb": [{"encoding": "UTF8"}, {"locale": "C"}],
            },
            "postgresql": {
                "listen": f"{node.address}:5432",
                "connect_address": f"{node.address}:5432",
                "bin_dir": str(program("postgres").parent),
                "data_dir": str(node.disk / "data"),
                "pgpass": str(node.disk / "pgpass"),
                "authentication": {
                    "superuser": {"username": "postgres", "password": PASSWORD},
                    "replication": {"username": "replicator", "password": PASSWORD},
                },
                "pg_hba": [
                    f"host {database} all samenet scram-sha-256" for database in ("all", "replication")
                ],
                "basebackup": {"checkpoint": "fast"},
                "parameters": {
                    "unix_socket_directories": "",
                    # A killed server then leaves no shared memory behind.
                    "dynamic_shared_memory_type": "mmap",
                },
            },
        }
        # PostgreSQL refuses root. Under this name it still reaches a checkout in root's home.
        as_nobody = [program("unshare"), f"--map-user={NOBODY}", f"--map-group={NOBODY}"]
        node.run([*as_nobody, sys.executable, "-m", "patroni", node.write("patroni.yml", json.dumps(config))])
