"""A table in this replica's memory, and the gateway connections that sit at it."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from kozel.internal.v1.table_pb2 import Outbound
from kozel.v1.socket_pb2 import ServerFrame
from kozel.v1.table_pb2 import Version
from kozel_api.refusal import RefusedError
from kozel_runtime.batches import Batches
from kozel_table.play.table import Table

_START = time.time() - time.monotonic()


def now() -> float:
    """The time of day, but never set back or forward while the process runs."""
    return _START + time.monotonic()


@dataclass(eq=False, slots=True)
class Link:
    """One gateway's stream."""

    outbox: Batches[Outbound] = field(default_factory=Batches)
    stays: dict[int, "Holding"] = field(default_factory=dict)

    def say_gone(self, connection: int) -> None:
        self.outbox.put(Outbound(connections=[connection], gone=True))

    def turn_away(self, connection: int, refusal: RefusedError) -> None:
        frame = ServerFrame(error=refusal.error).SerializeToString()
        self.outbox.put(Outbound(connections=[connection], frame=frame, turned_away=True))


class Connection(NamedTuple):
    link: Link
    number: int


@dataclass(eq=False, slots=True)
class Holding:
    table: Table[Connection]
    # Once dropped, nothing more of it is stored or told: what Redis has is the truth.
    dropped: bool = False
    alarm: asyncio.TimerHandle | None = None
    alarm_at: float = 0

    @property
    def id(self) -> str:
        return self.table.game.id

    def send(self, audience: list[Connection], frame: bytes, version: Version) -> None:
        by_link: dict[Link, list[int]] = {}
        for link, number in audience:
            by_link.setdefault(link, []).append(number)
        for link, numbers in by_link.items():
            link.outbox.put(Outbound(connections=numbers, frame=frame, version=version))

    def close(self) -> None:
        """Stops its alarm and unseats its connections. If it was dropped, their gateways look for it anew."""
        if self.alarm:
            self.alarm.cancel()
        company = self.table.company
        for connections in (*company.connections.values(), company.spectators):
            for link, number in connections:
                link.stays.pop(number, None)
                if self.dropped:
                    link.say_gone(number)
