"""A node: the processes of one store or service on one machine, with an address and a disk of their own."""

import os
import shutil
import signal
import time
from contextlib import suppress

import httpx
import nats.errors
import psycopg
import redis

from kozel_cli.programs.process import spawn
from tests.chaos.replicated import network
from tests.command import clean_environment

MACHINES = (1, 2, 3)
PASSWORD = "chaos"
_KINDS = ("redis", "sentinel", "nats", "postgres", "table", "lobby", "rating", "gateway")
_NOT_YET = (
    OSError,
    LookupError,
    ValueError,
    httpx.HTTPError,
    nats.errors.Error,
    psycopg.Error,
    redis.RedisError,
)

http = httpx.Client(timeout=1, verify=False, limits=httpx.Limits(max_keepalive_connections=0))


def wait_for(condition, what, seconds=90):
    """Returns the condition's first true value. A node that does not answer counts as false."""
    deadline, last = time.monotonic() + seconds, None
    while time.monotonic() < deadline:
        try:
            if last := condition():
                return last
        except _NOT_YET as error:
            last = error
        time.sleep(0.2)
    raise TimeoutError(f"waited {seconds} s for {what} (last: {last!r})")


class Node:
    def __init__(self, kind, machine, logs):
        self.kind = kind
        self.machine = machine
        self.name = f"{kind}-{machine}"
        self.address = f"10.77.{machine}.{_KINDS.index(kind) + 1}"
        self.disk = network.DISKS / self.name
        self._logs = logs
        self._processes = []

    def __repr__(self):
        return self.name

    def create(self):
        network.add_host(self.name, self.address)
        self.disk.mkdir(parents=True)

    def write(self, name, text):
        (self.disk / name).write_text(text)
        return self.disk / name

    def run(self, command, *, log=None, **settings):
        with (self._logs / f"{log or self.kind}-{self.machine}.log").open("ab") as output:
            environment = clean_environment(**settings) | {"LC_ALL": "C.UTF-8", "TZ": "UTC"}
            self._processes.append(
                spawn(
                    # Linux shares the processors out by session, and nodes are to be as apart as they can.
                    network.on_host(self.name, ["setsid", "--wait", *command]),
                    cwd=self.disk,
                    env=environment,
                    stdout=output,
                    stderr=output,
                )
            )

    def destroy(self):
        """Kills all that runs on it and wipes its disk. Returns how many processes there were."""
        killed = set()
        while pids := network.processes_on(self.name):
            for pid in pids:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            killed.update(pids)
        while self._processes:
            self._processes.pop().wait()
        shutil.rmtree(self.disk)
        self.disk.mkdir()
        return len(killed)
