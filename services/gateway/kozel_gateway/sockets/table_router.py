"""Connects each socket to the replica that owns its table, and reconnects it whenever the table moves."""

import asyncio
import itertools
import random
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from kozel.internal.v1.table_pb2 import FAREWELL_GONE, Attach, Detach, Outbound
from kozel.v1.errors_pb2 import ERROR_CODE_MATCH_OVER, ERROR_CODE_NOT_JOINED
from kozel.v1.socket_pb2 import Interruption, ServerFrame
from kozel.v1.table_pb2 import Command, Version
from kozel_api.refusal import RefusedError
from kozel_gateway import metrics
from kozel_gateway.backends.table_link import TableLink
from kozel_gateway.sockets.client_socket import ClientSocket
from kozel_runtime import tracing
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.pacing import Gap
from kozel_runtime.tasks import BackgroundTasks

# A player is told of an interruption only after this long. A hand-over between replicas is quicker.
_INTERRUPTION_SECONDS = 1
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.02, 0.3
# Under load this is the time between batches: each costs one script call, one sync and one batch back.
# Many streams share the same moves, so they wait longer to fill their batches.
_GAP_SECONDS, _GAP_SECONDS_FOR_MANY_LINKS, _MANY_LINKS = 0.025, 0.04, 3


@dataclass(eq=False, slots=True)
class _Attachment:
    """One socket's attachment to one table, which outlasts any one link."""

    socket: ClientSocket
    # Its `hidden` is kept up to date, since a frozen page cannot tell a table's next owner.
    request: Attach
    is_spectator: bool
    link: TableLink | None = None
    connection: int = 0
    # The table's Version, kept encoded since it is seldom read.
    version: bytes = b""
    # When the socket's move came. It is cleared once the table's next step has been sent.
    moved_at: float = 0
    # Its match has ended. The table is then looked for only if the client sends something.
    is_over: bool = False
    # These three are in use while the table is out of reach.
    connecting: asyncio.Task[None] | None = None
    interruption: asyncio.TimerHandle | None = None
    tries: int = 0


class TableRouter:
    def __init__(self, tables: TableClient) -> None:
        self._tables = tables
        self._links: dict[str, TableLink] = {}
        self._gap = Gap(_GAP_SECONDS, by_clock=True)
        self._by_socket: dict[ClientSocket, _Attachment] = {}
        self._by_connection: dict[int, _Attachment] = {}
        self._numbers = itertools.count(1)
        self._background = BackgroundTasks()
        self._closed = False

    def __len__(self) -> int:
        return sum(not attachment.is_over for attachment in self._by_socket.values())

    def is_playing(self, socket: ClientSocket) -> bool:
        attachment = self._by_socket.get(socket)
        return attachment is not None and not attachment.is_spectator and not attachment.is_over

    def version_at(self, socket: ClientSocket) -> Version | None:
        attachment = self._by_socket.get(socket)
        return Version.FromString(attachment.version) if attachment and attachment.version else None

    def join(self, socket: ClientSocket, attach: Attach) -> None:
        """Attaches the socket to a table, which sends it a whole view. Joining again gets a new view."""
        attachment = self._by_socket.get(socket)
        if attachment:
            attachment.request.hidden = attach.hidden
        if attachment is None or attachment.is_over or attachment.request != attach:
            self.leave(socket)
            self._by_socket[socket] = attachment = _Attachment(socket, attach, attach.spectator)
            # While all our tables are on one replica, asking it costs far less than a Locate.
            likely = next(iter(self._links.values())) if len(self._links) == 1 else None
            self._start_connecting(attachment, likely)
        elif attachment.link:
            attachment.link.outbox.put({"connection": attachment.connection, "attach": attach})

    def command(self, socket: ClientSocket, command: Command) -> None:
        """Forwards a command, or drops it while the table is out of reach.

        Raises NOT_JOINED if the socket has no seat.
        """
        attachment = self._by_socket.get(socket)
        if attachment is None or attachment.is_spectator:
            raise RefusedError(ERROR_CODE_NOT_JOINED, "join a table first")
        if not attachment.moved_at and command.HasField("play"):
            attachment.moved_at = time.monotonic()
        elif command.HasField("hidden"):
            attachment.request.hidden = command.hidden
        if attachment.link:
            item = {"connection": attachment.connection, "command": command}
            if traceparent := tracing.sampled_traceparent("socket command"):
                item["traceparent"] = traceparent
            attachment.link.outbox.put(item)
        elif attachment.is_over:
            attachment.is_over = False
            self._start_connecting(attachment)

    def leave(self, socket: ClientSocket) -> None:
        attachment = self._by_socket.pop(socket, None)
        if attachment is None:
            return
        for pending in (attachment.connecting, attachment.interruption):
            if pending:
                pending.cancel()
        if attachment.link:
            del self._by_connection[attachment.connection]
        if attachment.link and not attachment.is_over:
            attachment.link.outbox.put({"connection": attachment.connection, "detach": Detach()})

    async def close(self) -> None:
        """Ends the links. Call it before closing sockets, or the tables would think their players left."""
        self._closed = True
        await self._background.cancel()

    def _start_connecting(self, attachment: _Attachment, likely: TableLink | None = None) -> None:
        if self._closed:
            return
        if attachment.interruption is None:
            frame = ServerFrame(interruption=Interruption())
            attachment.interruption = asyncio.get_running_loop().call_later(
                _INTERRUPTION_SECONDS, attachment.socket.send_frame, frame
            )
        if likely:
            self._attach(attachment, likely)
        else:
            attachment.connecting = self._background.start(self._connect(attachment))

    async def _connect(self, attachment: _Attachment) -> None:
        address = ""
        while not address:
            if attachment.tries:
                wait = min(_FIRST_RETRY_SECONDS * 2 ** min(attachment.tries, 8), _LONGEST_RETRY_SECONDS)
                await asyncio.sleep(wait * random.uniform(0.5, 1))
            attachment.tries += 1
            try:
                address = await self._tables.owner_of(attachment.request.table_id)
            except RefusedError as refusal:
                if refusal.code == ERROR_CODE_MATCH_OVER:
                    attachment.socket.send_frame(ServerFrame(error=refusal.error))
                    self.leave(attachment.socket)
                    return
        if address not in self._links:
            self._links[address] = TableLink(address, self._tables.replica_at(address), self._gap)
            self._background.start(self._run_link(self._links[address]))
        attachment.connecting = None
        self._attach(attachment, self._links[address])

    def _attach(self, attachment: _Attachment, link: TableLink) -> None:
        attachment.link = link
        # A new number each time, so that nothing meant for an earlier connection can reach the socket.
        attachment.connection = next(self._numbers)
        self._by_connection[attachment.connection] = attachment
        link.outbox.put({"connection": attachment.connection, "attach": attachment.request})

    async def _run_link(self, link: TableLink) -> None:
        self._fit_gap()
        try:
            await link.run(self._deliver)
        finally:
            del self._links[link.address]
            self._tables.forget_replica(link.address)
            self._fit_gap()
            for attachment in [each for each in self._by_connection.values() if each.link is link]:
                self._disconnect(attachment)
                if not attachment.is_over:
                    self._start_connecting(attachment)

    def _fit_gap(self) -> None:
        self._gap.longest = _GAP_SECONDS_FOR_MANY_LINKS if len(self._links) >= _MANY_LINKS else _GAP_SECONDS

    def _deliver(self, items: Iterable[Outbound]) -> None:
        """Sends tables' frames, unparsed, to the sockets that they name."""
        for item in items:
            if item.farewell:
                self._on_farewell(item)
                continue
            frames, version, is_over = item.frames[:], item.version, item.is_over
            last = len(frames) - 1
            for place, connection in enumerate(item.connections[:]):
                attachment = self._by_connection.get(connection)
                if attachment is None:
                    continue
                if attachment.interruption:
                    attachment.interruption.cancel()
                    attachment.interruption, attachment.tries = None, 0
                if attachment.moved_at and attachment.version:
                    _time_move(attachment, version)
                if is_over:
                    attachment.is_over = True
                attachment.version = version
                attachment.socket.send(frames[place if place < last else last])

    def _on_farewell(self, item: Outbound) -> None:
        for attachment in filter(None, map(self._by_connection.get, item.connections)):
            if item.farewell == FAREWELL_GONE:
                attachment.is_over = False
                self._disconnect(attachment)
                self._start_connecting(attachment)
            else:
                attachment.socket.send(item.frames[0])
                self.leave(attachment.socket)

    def _disconnect(self, attachment: _Attachment) -> None:
        """Forgets where the table was, after a link has broken or the table has moved."""
        if attachment.link:
            self._tables.forget_owner(attachment.request.table_id, attachment.link.address)
        del self._by_connection[attachment.connection]
        attachment.link = None


def _time_move(attachment: _Attachment, version: bytes) -> None:
    """Records a move's latency once the table's step has advanced.

    Frames are not parsed, so versions must tell: a refusal changes nothing, and a reload only the epoch.
    """
    if _step_of(version) > _step_of(attachment.version):
        metrics.MOVE_SECONDS.observe(time.monotonic() - attachment.moved_at)
        attachment.moved_at = 0
    elif version == attachment.version:
        attachment.moved_at = 0


@lru_cache(maxsize=4096)
def _step_of(version: bytes) -> int:
    return Version.FromString(version).step
