"""A table in this replica's memory, and the gateway connections that are attached to it."""

from dataclasses import dataclass, field
from typing import Any

from kozel.internal.v1.table_pb2 import FAREWELL_GONE, FAREWELL_TURNED_AWAY
from kozel.v1.socket_pb2 import ServerFrame
from kozel_api.refusal import RefusedError
from kozel_runtime.pacing import Gap
from kozel_runtime.rpc.streams import Batches
from kozel_table.play.table import Table


@dataclass(eq=False, slots=True)
class GatewayStream:
    """One gateway's `Link` stream, with the connections that it carries."""

    # Each item has the fields of an Outbound, which is cheaper to build in its batch than to copy into it.
    # It needs no gap between writes, since the journal that fills it has one.
    outbox: Batches[dict[str, Any]] = field(default_factory=lambda: Batches(gap=Gap(0)))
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
    """A table that this replica owns."""

    id: str
    table: Table[Connection]
    # Once dropped, nothing more of it is stored or sent: the log in Redis is what counts.
    dropped: bool = False

    def close(self) -> None:
        """Detaches every connection. If the table is dropped, tells their gateways that it is gone."""
        for connection in self.table.attendance.detach_all():
            connection.stream.connections.pop(connection.number, None)
            if self.dropped:
                connection.stream.send_gone(connection.number)


def send_frames(frames: list[tuple[list[Connection], bytes]], version: bytes, is_over: bool = False) -> None:
    """Queues one item on each gateway's stream. The last frame is in it once, however many share it."""
    items: dict[GatewayStream, tuple[list[int], list[bytes]]] = {}
    for recipients, frame in frames:
        for connection in recipients:
            numbers, own = items.get(connection.stream) or items.setdefault(connection.stream, ([], []))
            numbers.append(connection.number)
            own.append(frame)
    for stream, (numbers, own) in items.items():
        while len(own) > 1 and own[-1] is own[-2]:
            own.pop()
        item: dict[str, Any] = {"connections": numbers, "frames": own, "version": version}
        stream.outbox.put(item | {"is_over": True} if is_over else item)
