"""Connects each seated socket to the replica that owns its table, and again whenever the table moves."""

import asyncio
import itertools
import random
import time
from dataclasses import dataclass

from kozel.internal.v1.table_pb2 import FAREWELL_GONE, Attach, Detach, Inbound, Outbound
from kozel.v1.errors_pb2 import ERROR_CODE_MATCH_OVER, ERROR_CODE_NOT_JOINED
from kozel.v1.socket_pb2 import Interruption, ServerFrame
from kozel.v1.table_pb2 import Command, Version
from kozel_api.refusal import RefusedError
from kozel_gateway import metrics
from kozel_gateway.backends.table_link import TableLink
from kozel_gateway.sockets.client_socket import ClientSocket
from kozel_runtime import tracing
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.tasks import BackgroundTasks

# A hand-over is quicker than this, and is not worth a word to the player.
_INTERRUPTION_SECONDS = 1
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.02, 0.3


@dataclass(eq=False, slots=True)
class _Attachment:
    """A socket's time at one table."""

    socket: ClientSocket
    attach: Attach
    link: TableLink | None = None
    connection: int = 0
    # Encoded, since it is seldom read.
    version: bytes = b""
    # When its move came, until the table's next step has been sent to it.
    moved_at: float = 0
    # While the table is out of reach.
    seeking: asyncio.Task[None] | None = None
    interruption: asyncio.TimerHandle | None = None
    tries: int = 0


class TableRouter:
    def __init__(self, tables: TableClient) -> None:
        self._tables = tables
        self._links: dict[str, TableLink] = {}
        self._stays: dict[ClientSocket, _Attachment] = {}
        self._connections: dict[int, _Attachment] = {}
        self._numbers = itertools.count(1)
        self._background = BackgroundTasks()
        self._closed = False

    def __len__(self) -> int:
        return len(self._stays)

    def version_at(self, socket: ClientSocket) -> Version | None:
        stay = self._stays.get(socket)
        return Version.FromString(stay.version) if stay and stay.version else None

    def join(self, socket: ClientSocket, attach: Attach) -> None:
        stay = self._stays.get(socket)
        if stay is None or stay.attach != attach:
            self.leave(socket)
            self._stays[socket] = stay = _Attachment(socket, attach)
            self._seek(stay)
        elif stay.link:
            stay.link.outbox.put(Inbound(connection=stay.connection, attach=attach))

    def command(self, socket: ClientSocket, command: Command) -> None:
        stay = self._stays.get(socket)
        if stay is None or stay.attach.spectator:
            raise RefusedError(ERROR_CODE_NOT_JOINED, "join a table first")
        if not stay.moved_at and command.HasField("play"):
            stay.moved_at = time.monotonic()
        if stay.link:
            with tracing.sampled_span("socket command"):
                stay.link.outbox.put(
                    Inbound(connection=stay.connection, command=command, traceparent=tracing.traceparent())
                )

    def leave(self, socket: ClientSocket) -> None:
        stay = self._stays.pop(socket, None)
        if stay is None:
            return
        for pending in (stay.seeking, stay.interruption):
            if pending:
                pending.cancel()
        if stay.link:
            del self._connections[stay.connection]
            stay.link.outbox.put(Inbound(connection=stay.connection, detach=Detach()))

    async def close(self) -> None:
        """Before the sockets are closed, so that the tables know that it is we who leave, and not the
        players.
        """
        self._closed = True
        await self._background.cancel()

    def _seek(self, stay: _Attachment) -> None:
        if self._closed:
            return
        if stay.interruption is None:
            frame = ServerFrame(interruption=Interruption())
            stay.interruption = asyncio.get_running_loop().call_later(
                _INTERRUPTION_SECONDS, stay.socket.send_frame, frame
            )
        stay.seeking = self._background.start(self._attach(stay))

    async def _attach(self, stay: _Attachment) -> None:
        address = ""
        while not address:
            if stay.tries:
                wait = min(_FIRST_RETRY_SECONDS * 2 ** min(stay.tries, 8), _LONGEST_RETRY_SECONDS)
                await asyncio.sleep(wait * random.uniform(0.5, 1))
            stay.tries += 1
            try:
                address = await self._tables.owner_of(stay.attach.table_id)
            except RefusedError as refusal:
                if refusal.code == ERROR_CODE_MATCH_OVER:
                    stay.socket.send_frame(ServerFrame(error=refusal.error))
                    self.leave(stay.socket)
                    return
        if address not in self._links:
            self._links[address] = TableLink(address, self._tables.replica_at(address))
            self._background.start(self._run(self._links[address]))
        # A new number each time, so that nothing meant for an earlier attachment can reach the socket.
        stay.seeking, stay.link, stay.connection = None, self._links[address], next(self._numbers)
        self._connections[stay.connection] = stay
        stay.link.outbox.put(Inbound(connection=stay.connection, attach=stay.attach))

    async def _run(self, link: TableLink) -> None:
        try:
            await link.run(self._deliver)
        finally:
            del self._links[link.address]
            for stay in [stay for stay in self._connections.values() if stay.link is link]:
                self._lose(stay)

    def _deliver(self, item: Outbound) -> None:
        frames, version, farewell = item.frames[:], item.version, item.farewell
        last = len(frames) - 1
        for place, connection in enumerate(item.connections[:]):
            stay = self._connections.get(connection)
            if stay is None:
                continue
            if farewell == FAREWELL_GONE:
                self._lose(stay)
                continue
            if stay.interruption:
                stay.interruption.cancel()
                stay.interruption, stay.tries = None, 0
            if stay.moved_at and stay.version:
                self._time_move(stay, Version.FromString(stay.version), Version.FromString(version))
            stay.version = version
            stay.socket.send(frames[place if place < last else last])
            if farewell:
                self.leave(stay.socket)

    def _time_move(self, stay: _Attachment, before: Version, now: Version) -> None:
        """Frames are not parsed, so the versions tell: a refusal changes nothing, and a reload only the
        epoch.
        """
        if now.step > before.step:
            metrics.MOVE_SECONDS.observe(time.monotonic() - stay.moved_at)
        if now.step > before.step or now == before:
            stay.moved_at = 0

    def _lose(self, stay: _Attachment) -> None:
        if stay.link:
            self._tables.forget_owner(stay.attach.table_id, stay.link.address)
        del self._connections[stay.connection]
        stay.link = None
        self._seek(stay)
