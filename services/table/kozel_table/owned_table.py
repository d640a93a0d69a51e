"""A table in this replica's memory, and the gateway connections that are attached to it."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from kozel.internal.v1.table_pb2 import FAREWELL_GONE, FAREWELL_TURNED_AWAY
from kozel.v1.socket_pb2 import ServerFrame
from kozel_api.refusal import RefusedError
from kozel_runtime.rpc.streams import Batches
from kozel_table.play.table import Table


@dataclass(eq=False, slots=True)
class GatewayStream:
    """One gateway's `Link` stream, with the connections that it carries."""

    # Each item has the fields of an Outbound, which is cheaper to build in its batch than to copy into it.
    outbox: Batches[dict[str, Any]] = field(default_factory=Batches)
    connections: dict[int, "Connection"] = field(default_factory=dict)

    def send_gone(self, number: int) -> None:
        """Tells the gateway that the connection's table is not here, so that it locates it again."""
        self.outbox.put({"connections": [number], "farewell": FAREWELL_GONE})

    def refuse(self, number: int, refusal: RefusedError) -> None:
        """Sends the connection an error, and ends its attachment."""
        frame = ServerFrame(error=refusal.error).SerializeToString()
        self.outbox.put({"connections": [number], "frames": [frame], "farewell": FAREWELL_TURNED_AWAY})


@dataclass(eq=False, slots=True)
class Connection:
    """One client's socket, known by its number on its gateway's stream."""

    stream: GatewayStream
    number: int
    owned: "OwnedTable"


@dataclass(eq=False, slots=True)
class OwnedTable:
    """A table that this replica owns, with the timer for its next deadline."""

    table: Table[Connection]
    # Once dropped, nothing more of it is stored or sent: the log in Redis is what counts.
    dropped: bool = False
    alarm: asyncio.TimerHandle | None = None
    alarm_at: float = 0

    @property
    def id(self) -> str:
        return self.table.game.id

    def close(self) -> None:
        """Cancels the alarm and detaches every connection. If dropped, tells their gateways it is gone."""
        if self.alarm:
            self.alarm.cancel()
        self.alarm = None
        for connection in self.table.attendance.detach_all():
            connection.stream.connections.pop(connection.number, None)
            if self.dropped:
                connection.stream.send_gone(connection.number)


def send_frames(frames: list[tuple[list[Connection], bytes]], version: bytes) -> None:
    """Queues one item on each gateway's stream. The last frame, the spectators', is in it only once."""
    items: dict[GatewayStream, tuple[list[int], list[bytes]]] = {}
    for place, (recipients, frame) in enumerate(frames, 1):
        for connection in recipients:
            numbers, own = items.get(connection.stream) or items.setdefault(connection.stream, ([], []))
            if place < len(frames) or not own or own[-1] is not frame:
                own.append(frame)
            numbers.append(connection.number)
    for stream, (numbers, own) in items.items():
        stream.outbox.put({"connections": numbers, "frames": own, "version": version})
