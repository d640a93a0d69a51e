"""/ws: admits sockets, dispatches their frames, and sends heartbeats.

A reconnect is a new socket that sends `join` with the same ticket, as at first. `_dispatch` checks the
ticket and has the socket attached to its table, which answers with a whole view. Nothing is replayed.
"""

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
from kozel_gateway.backends.sessions import Sessions
from kozel_gateway.settings import Settings
from kozel_gateway.sockets.client_socket import BINARY, JSON, ClientSocket
from kozel_gateway.sockets.protocol import protocol_in
from kozel_gateway.sockets.subscriptions import Subscriptions
from kozel_gateway.sockets.table_router import TableRouter
from kozel_gateway.visitors import encoding
from kozel_gateway.visitors.connections import Connections
from kozel_gateway.visitors.identity import visitor_of
from kozel_gateway.visitors.json_encoder import JsonEncoder
from kozel_gateway.visitors.rate_limits import FRAMES_A_SECOND, AddressRates
from kozel_runtime.contracts.credentials import Tickets, is_table_id
from kozel_runtime.jobs import idle
from kozel_runtime.workers import Workers

MAX_FRAME_BYTES = 4096
MAX_SOCKETS_A_SESSION = 8
_MAX_PAGE_ID_LENGTH = 16
# These frames count as ten, since each is answered with a whole view or the hall.
_COSTLY_FRAMES, _JOIN_COST = ("join", "watch", "listen"), 10
# Heartbeats go out in batches with a pause between, so that moves do not wait behind ten thousand sockets.
_HEARTBEAT_BATCH, _HEARTBEAT_PAUSE_SECONDS = 200, 0.01
_SIGNED_OUT = RefusedError(errors.ERROR_CODE_NOT_SIGNED_IN, "the session has ended")


class SocketServer:
    def __init__(
        self,
        settings: Settings,
        router: TableRouter,
        subscriptions: Subscriptions,
        sessions: Sessions,
        rates: AddressRates,
        connections: Connections,
        workers: Workers,
    ) -> None:
        self._json_encoder = JsonEncoder(workers)
        self._settings = settings
        self._router = router
        self._subscriptions = subscriptions
        self._sessions = sessions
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
        socket = ClientSocket(
            protocol_in(websocket.scope), visitor, None if subprotocol == BINARY else self._json_encoder
        )
        socket.protocol.accept(
            subprotocol, partial(self._on_message, socket), partial(self._on_close, socket)
        )
        try:
            self._admit(socket)
        except RefusedError as refusal:
            socket.close(refusal)

    def most_from_one_address(self) -> int:
        return max((count for address, count in self._by_address.items() if address), default=0)

    async def send_heartbeats(self, seconds: float) -> None:
        """Runs for ever, sending a heartbeat to each socket that has been sent nothing for `seconds`."""
        while True:
            began = now = time.monotonic()
            for count, socket in enumerate(list(self.open), 1):
                if socket.is_quiet:
                    self._heartbeat(socket)
                socket.is_quiet = True
                socket.protocol.keep_alive(now)
                if count % _HEARTBEAT_BATCH == 0:
                    await asyncio.sleep(_HEARTBEAT_PAUSE_SECONDS)
                    now = time.monotonic()
            await idle(asyncio.sleep(began + seconds - now))

    def on_notice(self, notice: StreamNoticesResponse, after_gap: bool) -> None:
        """Closes the sockets of sessions that a sign-out or a ban has ended, and passes the notice on."""
        for session in notice.revoked_sessions:
            for socket in self.by_session.get(session, ()):
                socket.close(_SIGNED_OUT)
        self._subscriptions.on_notice(notice, after_gap)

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
        self._subscriptions.add(socket)
        self._by_address[socket.address] += 1
        if socket.session:
            of_session = self.by_session.setdefault(socket.session, [])
            of_session.append(socket)
            # The oldest goes, not the newest: on a poor connection the old ones are dead and not yet noticed.
            for old in of_session[:-MAX_SOCKETS_A_SESSION]:
                message = f"a player may have {MAX_SOCKETS_A_SESSION} sockets, and this is the oldest"
                old.close(RefusedError(errors.ERROR_CODE_TOO_MANY_SOCKETS, message))

    def _on_close(self, socket: ClientSocket) -> None:
        transport = socket.protocol.transport
        if not transport.is_closing():
            # It stays open while the client reads why, and must count somewhere meanwhile.
            self._connections.count(transport, socket.address)
            socket.protocol.on_lost = partial(self._connections.forget, transport)
        if socket not in self.open:
            return
        self._router.leave(socket)
        self._subscriptions.remove(socket)
        self.open.remove(socket)
        self._by_address[socket.address] -= 1
        if not self._by_address[socket.address]:
            del self._by_address[socket.address]
        if socket.session:
            self.by_session[socket.session].remove(socket)
            if not self.by_session[socket.session]:
                del self.by_session[socket.session]

    def _on_message(self, socket: ClientSocket, message: bytes | str) -> None:
        frame, rate, now = None, socket.rate, time.monotonic()
        try:
            is_allowed = rate.spend(1, now)
            frame = _decode(message, socket)
            kind = frame.WhichOneof("body")
            if not is_allowed or (kind in _COSTLY_FRAMES and not rate.spend(_JOIN_COST - 1, now)):
                raise _too_fast()
            self._dispatch(socket, frame, kind)
        except RefusedError as refusal:
            if rate.is_flooding:
                socket.close(_too_fast())
            elif frame and frame.HasField("command"):
                socket.send_frame(
                    ServerFrame(answer=Answer(command_id=frame.command.id, error=refusal.error))
                )
            else:
                socket.send_frame(ServerFrame(error=refusal.error))

    def _dispatch(self, socket: ClientSocket, frame: ClientFrame, kind: str | None) -> None:
        match kind:
            case "command":
                self._router.command(socket, frame.command)
            case "join" if not socket.session or self._sessions.is_revoked(socket.session):
                raise RefusedError(errors.ERROR_CODE_NOT_SIGNED_IN, "the socket carries no live session")
            case "join" if not self._sessions.knows_revoked.is_set():
                # Closing makes the client try again, perhaps at a gateway that has the list.
                socket.close(unavailable("the list of ended sessions"))
            case "join":
                ticket = self._tickets.check(frame.join.ticket, socket.session, time.time())
                attach = Attach(table_id=ticket.table_id, seat=ticket.seat, player_id=ticket.player_id)
                attach.hidden = frame.join.hidden
                self._router.join(socket, attach)
            case "watch":
                self._router.join(socket, Attach(table_id=_table_id(frame.watch.table_id), spectator=True))
            case "follow":
                self._subscriptions.follow(socket, _table_id(frame.follow.table_id))
            case "listen" if len(frame.listen.page_id) > _MAX_PAGE_ID_LENGTH:
                raise not_found("page")
            case "listen":
                self._subscriptions.listen(socket, frame.listen)
            case "ping":
                self._heartbeat(socket)
            case _:
                raise bad_request("a frame is a join, a command, a follow, a watch, a listen or a ping")

    def _heartbeat(self, socket: ClientSocket) -> None:
        socket.send_frame(ServerFrame(heartbeat=Heartbeat(version=self._router.version_at(socket))))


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
