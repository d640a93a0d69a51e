"""/ws: admits sockets, reads their frames, and keeps them informed."""

import asyncio
import time
from collections import Counter
from functools import partial

from starlette.websockets import WebSocket

from kozel.internal.v1.lobby_pb2 import StreamNoticesResponse
from kozel.internal.v1.table_pb2 import Attach
from kozel.v1 import errors_pb2 as errors
from kozel.v1.socket_pb2 import Answer, ClientFrame, Heartbeat, ServerFrame
from kozel_api.refusal import RefusedError, bad_request, not_found, unavailable
from kozel_gateway import metrics
from kozel_gateway.backends.lobby import Directory
from kozel_gateway.settings import Settings
from kozel_gateway.sockets.client_socket import BINARY, JSON, ClientSocket
from kozel_gateway.sockets.protocol import protocol_in
from kozel_gateway.sockets.subscriptions import Subscriptions
from kozel_gateway.sockets.table_router import TableRouter
from kozel_gateway.visitors import encoding
from kozel_gateway.visitors.connections import Connections
from kozel_gateway.visitors.identity import visitor_of
from kozel_gateway.visitors.rate_limits import FRAMES_A_SECOND, AddressRates
from kozel_runtime.contracts.credentials import Tickets, is_table_id

MAX_FRAME_BYTES = 4096
MAX_SOCKETS_A_SESSION = 8
_LONGEST_PAGE_ID = 16
# These are answered with a whole view, or the hall.
_COSTLY, _JOIN_COST = ("join", "watch", "listen"), 10
# Sockets looked over at a time, and the rest between, so that moves do not wait behind ten thousand.
_SWEPT_AT_ONCE, _SWEEP_REST_SECONDS = 200, 0.01
_SIGNED_OUT = RefusedError(errors.ERROR_CODE_NOT_SIGNED_IN, "the session has ended")


class Sockets:
    def __init__(
        self,
        settings: Settings,
        switchboard: TableRouter,
        audience: Subscriptions,
        directory: Directory,
        rates: AddressRates,
        connections: Connections,
    ) -> None:
        self._settings = settings
        self._switchboard = switchboard
        self._audience = audience
        self._directory = directory
        self._rates = rates
        self._connections = connections
        self._tickets = Tickets(settings.secret)
        self.open: set[ClientSocket] = set()
        self.by_session: dict[str, list[ClientSocket]] = {}
        self._by_address: Counter[str | None] = Counter()

    async def serve(self, websocket: WebSocket) -> None:
        try:
            visitor = visitor_of(websocket, self._settings)
        except RefusedError:
            return
        offered = websocket.scope["subprotocols"]
        subprotocol = next((name for name in offered if name in (BINARY, JSON)), None)
        socket = ClientSocket(protocol_in(websocket.scope), visitor, is_binary=subprotocol == BINARY)
        socket.protocol.accept(subprotocol, partial(self._read, socket), partial(self._dismiss, socket))
        try:
            self._admit(socket)
        except RefusedError as refusal:
            socket.close(refusal)

    async def send_heartbeats(self, seconds: float) -> None:
        """For ever, a round every so many seconds."""
        while True:
            began = now = time.monotonic()
            for count, socket in enumerate(list(self.open), 1):
                if socket.is_quiet:
                    self._heartbeat(socket)
                socket.is_quiet = True
                socket.protocol.keep_alive(now)
                if count % _SWEPT_AT_ONCE == 0:
                    await asyncio.sleep(_SWEEP_REST_SECONDS)
                    now = time.monotonic()
            await asyncio.sleep(began + seconds - now)

    def hear(self, notice: StreamNoticesResponse, after_gap: bool) -> None:
        for session in notice.revoked_sessions:
            for socket in self.by_session.get(session, ()):
                socket.close(_SIGNED_OUT)
        self._audience.hear(notice, after_gap)

    def _admit(self, socket: ClientSocket) -> None:
        self._rates.requests.spend(socket.address)
        if len(self.open) >= self._settings.max_sockets:
            metrics.LIMITED.labels("sockets").inc()
            message = "this server has all the sockets it can hold"
            raise RefusedError(errors.ERROR_CODE_SERVER_FULL, message)
        if (
            socket.address is not None
            and self._by_address[socket.address] >= self._settings.address_max_sockets
        ):
            metrics.LIMITED.labels("address_sockets").inc()
            message = f"one address may have {self._settings.address_max_sockets} sockets"
            raise RefusedError(errors.ERROR_CODE_RATE_LIMITED, message)
        self.open.add(socket)
        self._audience.arrive(socket)
        self._by_address[socket.address] += 1
        if socket.session:
            own = self.by_session.setdefault(socket.session, [])
            own.append(socket)
            # The oldest goes, not the newest: on a poor connection the old ones are dead and not yet noticed.
            for old in own[:-MAX_SOCKETS_A_SESSION]:
                message = f"a player may have {MAX_SOCKETS_A_SESSION} sockets, and this is the oldest"
                old.close(RefusedError(errors.ERROR_CODE_TOO_MANY_SOCKETS, message))

    def _dismiss(self, socket: ClientSocket) -> None:
        transport = socket.protocol.transport
        if not transport.is_closing():
            # It stays open while the client reads why, and must count somewhere meanwhile.
            self._connections.count(transport, socket.address)
            socket.protocol.on_lost = partial(self._connections.forget, transport)
        if socket not in self.open:
            return
        self._switchboard.leave(socket)
        self._audience.depart(socket)
        self.open.remove(socket)
        self._by_address[socket.address] -= 1
        if not self._by_address[socket.address]:
            del self._by_address[socket.address]
        if socket.session:
            self.by_session[socket.session].remove(socket)
            if not self.by_session[socket.session]:
                del self.by_session[socket.session]

    def _read(self, socket: ClientSocket, message: bytes | str) -> None:
        frame, rate, now = None, socket.rate, time.monotonic()
        try:
            in_time = rate.spend(1, now)
            frame = _decode(message, socket)
            kind = frame.WhichOneof("body")
            if not in_time or (kind in _COSTLY and not rate.spend(_JOIN_COST - 1, now)):
                raise _too_fast()
            self._take(socket, frame, kind)
        except RefusedError as refusal:
            if rate.is_flooding:
                socket.close(_too_fast())
            elif frame and frame.HasField("command"):
                socket.send_frame(
                    ServerFrame(answer=Answer(command_id=frame.command.id, error=refusal.error))
                )
            else:
                socket.send_frame(ServerFrame(error=refusal.error))

    def _take(self, socket: ClientSocket, frame: ClientFrame, kind: str | None) -> None:
        match kind:
            case "command":
                self._switchboard.command(socket, frame.command)
            case "join" if not socket.session or self._directory.is_revoked(socket.session):
                raise RefusedError(errors.ERROR_CODE_NOT_SIGNED_IN, "the socket carries no live session")
            case "join" if not self._directory.knows_revoked.is_set():
                # Closed, so that the client tries again, perhaps at a gateway that does know.
                socket.close(unavailable("the list of ended sessions"))
            case "join":
                ticket = self._tickets.check(frame.join.ticket, socket.session, time.time())
                attach = Attach(table_id=ticket.table_id, seat=ticket.seat, player_id=ticket.player_id)
                self._switchboard.join(socket, attach)
            case "watch":
                self._switchboard.join(
                    socket, Attach(table_id=_table_id(frame.watch.table_id), spectator=True)
                )
            case "follow":
                self._audience.follow(socket, _table_id(frame.follow.table_id))
            case "listen" if len(frame.listen.page_id) > _LONGEST_PAGE_ID:
                raise not_found("page")
            case "listen":
                self._audience.listen(socket, frame.listen)
            case "ping":
                self._heartbeat(socket)
            case _:
                raise bad_request("a frame is a join, a command, a follow, a watch, a listen or a ping")

    def _heartbeat(self, socket: ClientSocket) -> None:
        socket.send_frame(ServerFrame(heartbeat=Heartbeat(version=self._switchboard.version_at(socket))))


def _table_id(text: str) -> str:
    if not is_table_id(text):
        raise not_found("table")
    return text


def _decode(message: bytes | str, socket: ClientSocket) -> ClientFrame:
    if socket.is_binary and isinstance(message, bytes):
        return encoding.from_binary(message, ClientFrame)
    if not socket.is_binary and isinstance(message, str):
        return encoding.from_json(message, ClientFrame)
    raise bad_request(f"frames are binary under subprotocol {BINARY}, and JSON text under {JSON}")


def _too_fast() -> RefusedError:
    metrics.LIMITED.labels("frames").inc()
    return RefusedError(
        errors.ERROR_CODE_RATE_LIMITED, f"a socket may send {FRAMES_A_SECOND} frames a second"
    )
