"""A table in this replica's memory, and the gateway connections that sit at it."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

from kozel.internal.v1.table_pb2 import FAREWELL_GONE, FAREWELL_TURNED_AWAY
from kozel.v1.socket_pb2 import ServerFrame
from kozel_api.refusal import RefusedError
from kozel_runtime.rpc.streams import Batches
from kozel_table.play.table import Table

_START = time.time() - time.monotonic()


def now() -> float:
    """The time of day, but never set back or forward while the process runs."""
    return _START + time.monotonic()


@dataclass(eq=False, slots=True)
class GatewayStream:
    """One gateway's stream."""

    # Each item has the fields of an Outbound, which is cheaper to build in its batch than to copy into it.
    outbox: Batches[dict[str, Any]] = field(default_factory=Batches)
    connections: dict[int, "Connection"] = field(default_factory=dict)

    def send_gone(self, number: int) -> None:
        self.outbox.put({"connections": [number], "farewell": FAREWELL_GONE})

    def refuse(self, number: int, refusal: RefusedError) -> None:
        frame = ServerFrame(error=refusal.error).SerializeToString()
        self.outbox.put({"connections": [number], "frames": [frame], "farewell": FAREWELL_TURNED_AWAY})


@dataclass(eq=False, slots=True)
class Connection:
    stream: GatewayStream
    number: int
    owned: "OwnedTable"


@dataclass(eq=False, slots=True)
class OwnedTable:
    table: Table[Connection]
    # Once dropped, nothing more of it is stored or told: what Redis has is the truth.
    dropped: bool = False
    alarm: asyncio.TimerHandle | None = None
    alarm_at: float = 0

    @property
    def id(self) -> str:
        return self.table.game.id

    def close(self) -> None:
        """Stops its alarm and unseats its connections. If it was dropped, their gateways look for it anew."""
        if self.alarm:
            self.alarm.cancel()
        self.alarm = None
        for connection in self.table.attendance.detach_all():
            connection.stream.connections.pop(connection.number, None)
            if self.dropped:
                connection.stream.send_gone(connection.number)


def send_frames(frames: list[tuple[list[Connection], bytes]], version: bytes) -> None:
    """One item for each gateway. The last frame, which has the spectators, goes to each only once."""
    items: dict[GatewayStream, tuple[list[int], list[bytes]]] = {}
    for place, (recipients, frame) in enumerate(frames, 1):
        for connection in recipients:
            numbers, own = items.get(connection.stream) or items.setdefault(connection.stream, ([], []))
            if place < len(frames) or not own or own[-1] is not frame:
                own.append(frame)
            numbers.append(connection.number)
    for stream, (numbers, own) in items.items():
        stream.outbox.put({"connections": numbers, "frames": own, "version": version})
