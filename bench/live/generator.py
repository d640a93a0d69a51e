"""Drives a load generator, and measures a server while it plays."""

import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from bench.live.comparison import Figures
from bench.live.cost import Cost, cost_of
from bench.live.meters import cpu_seconds, stolen_seconds
from bench.live.servers import SCRIPTS, Server
from kozel_cli.programs import find

MICROS_A_MOVE = "CPU a move, µs"


@dataclass
class Measurement:
    """What the server did, and what it cost, over one stretch of play."""

    cost: Cost
    generator_cpu: float
    stolen: float
    # More moves arrive than are sent, since the server knocks for a player who has no move.
    sent: int
    moves: int
    matches: int
    errors: int
    first_error: str
    p50_ms: float
    p99_ms: float
    worst_ms: float

    def figures(self) -> Figures:
        seconds = self.cost.seconds
        return {
            "moves a second": self.moves / seconds,
            "matches ended": self.matches,
            "cores": self.cost.cores,
            **self.cost.cpu_figures(MICROS_A_MOVE, 1e6 / max(self.moves, 1)),
            "p50, ms": self.p50_ms,
            "p99, ms": self.p99_ms,
            "worst, ms": self.worst_ms,
            "errors": self.errors,
            "the generator's cores": self.generator_cpu / seconds,
            "cores stolen by the host": self.stolen / seconds,
        }


class Generator:
    def __init__(self, server: Server, process: subprocess.Popen[bytes]) -> None:
        self.server = server
        self.process = process

    def order(self, order: str, **details: object) -> Any:
        """Sends the generator a command, and returns its answer."""
        self.process.stdin.write(json.dumps({"order": order, **details}).encode() + b"\n")
        self.process.stdin.flush()
        if answer := self.process.stdout.readline():
            return json.loads(answer)
        raise RuntimeError(f"The generator ended during {order!r}")

    def bytes_received(self) -> int:
        return self.order("bytesReceived")

    def play(
        self, rate: float | str, seconds: float, *, settle: float = 2, at_once: int | None = None
    ) -> Measurement:
        """Plays at `rate` moves a second, or "max", and measures after `settle` seconds.

        At "max", `at_once` limits how many tables have a move on its way.
        Its errors are those since the generator started or last played, so that none goes unseen.
        """
        self.order("pace", rate=rate, atOnce=at_once)
        time.sleep(settle)
        own_cpu, stolen = self.own_cpu(), stolen_seconds()
        with cost_of(self.server) as cost:
            self.order("take")
            time.sleep(seconds)
            tally = self.order("take")
        measured = Measurement(
            cost, self.own_cpu() - own_cpu, stolen_seconds() - stolen, **tally, **self.order("takeErrors")
        )
        if measured.errors:
            print(f"  {measured.errors} errors, first: {measured.first_error}", flush=True)
        if rate != "max" and measured.sent < 0.98 * rate * seconds:
            reached = measured.sent / cost.seconds
            name = self.server.name
            print(f"  NOT REACHED: {name} made {reached:,.0f} of {rate:,.0f} moves a second", flush=True)
        return measured

    def own_cpu(self) -> float:
        return cpu_seconds({"generator": self.process.pid})["generator"]


@contextmanager
def generator_for(server: Server, script: str = "generator.mjs") -> Iterator[Generator]:
    """Runs a script of js/ that ends with `takeOrders`."""
    ports = ",".join(map(str, server.ports))
    command = [str(find("node")), str(SCRIPTS / script), server.kind, ports, server.release.name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Generator(server, process)
        finally:
            process.kill()
