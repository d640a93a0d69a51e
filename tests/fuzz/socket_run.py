"""One connection's bytes, through the gateway's protocols and its reader of frames, to a table's logic.

An input's first byte is a `Mode`, and its second says into what pieces the network cuts the rest.
"""

import asyncio
import logging
from contextlib import contextmanager
from enum import IntFlag
from logging.handlers import BufferingHandler
from types import SimpleNamespace

from google.protobuf import json_format
from starlette.routing import Router, WebSocketRoute
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side

from kozel.v1.errors_pb2 import ERROR_CODE_INTERNAL, ERROR_CODE_NOT_JOINED
from kozel.v1.socket_pb2 import ServerFrame
from kozel_api.refusal import RefusedError, not_found
from kozel_engine import Rules
from kozel_gateway.sockets.catch_up import CatchUp
from kozel_gateway.sockets.client_socket import BINARY, JSON
from kozel_gateway.sockets.hall_followers import HallFollowers
from kozel_gateway.sockets.page_followers import PageFollowers
from kozel_gateway.sockets.server import SocketServer
from kozel_gateway.sockets.subscriptions import Subscriptions
from kozel_gateway.visitors.connections import Connections, CountedProtocol, counting_requests
from kozel_gateway.visitors.rate_limits import AddressRates
from kozel_runtime.contracts.credentials import Tickets, session_of
from kozel_runtime.workers import Workers
from tests.gateway.in_process import FakeTransport, server_parts, settings, settle
from tests.table.harness import TableHarness

SETTINGS = settings(address_requests_per_minute=10**9)
TOKEN, TABLE = "token", "tabletable22"
# Issued in the year 2096, so that a saved input means the same on any day.
TICKETS = [
    Tickets(SETTINGS.secret).issue(TABLE, seat, f"player{seat}", session_of(TOKEN), 4e9) for seat in range(4)
]
END_OF_MESSAGE = b"\xff\xfe\xfd"


class Mode(IntFlag):
    # Without this, the input begins with the HTTP request.
    OPENED = 1
    # The input is messages with END_OF_MESSAGE between them. Without this, it is frames.
    MESSAGES = 2
    JSON = 4
    DEALT = 8
    SEA = 16
    PRACTICE = 32


def handshake(subprotocol=BINARY, more=f"Authorization: Bearer {TOKEN}\r\n"):
    return (
        "GET /ws HTTP/1.1\r\nHost: kozel.test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        f"Sec-WebSocket-Protocol: {subprotocol}\r\n{more}\r\n"
    ).encode()


def frame(opcode, payload, *, fin=True):
    """Returns a client's frame with a mask of zeros, so that the fuzzer changes the payload directly."""
    plain = Frame(opcode, payload, fin).serialize(mask=False)
    head = bytearray(plain[: len(plain) - len(payload)])
    head[1] |= 0x80
    return bytes(head) + bytes(4) + payload


def table_for(mode):
    rules = Rules(variant="sea") if Mode.SEA in mode else Rules()
    return (TableHarness.dealt if Mode.DEALT in mode else TableHarness)(
        rules, bots=(2, 3) if Mode.PRACTICE in mode else ()
    )


class OneTable:
    """Stands in for the TableRouter: what it would send over gRPC goes straight to the table."""

    def __init__(self, mode):
        self._mode = mode
        self._harness = None
        self.seats = {}

    def join(self, socket, attach):
        self.leave(socket)
        self._harness = harness = self._harness or table_for(self._mode)
        if not attach.spectator and harness.game.is_seat_of(attach.seat, attach.player_id):
            self.seats[socket] = attach.seat
            harness.attach(attach.seat, socket)
            self._deliver(socket)

    def command(self, socket, command):
        if socket not in self.seats:
            raise RefusedError(ERROR_CODE_NOT_JOINED, "join a table first")
        self._harness.apply(self._harness.table.command(socket, command, self._harness.now))
        self._harness.wait(1)
        self._deliver(socket)

    def leave(self, socket):
        if self.seats.pop(socket, None) is not None:
            self._harness.detach(socket)

    def version_at(self, _socket):
        return None

    def _deliver(self, socket):
        for each in self._harness.frames.pop(socket, ()):
            socket.send_frame(each)


@contextmanager
def failing_on_logged_errors():
    """Raises what was logged as an error, since uvicorn, asyncio and websockets log it and go on."""
    kept = BufferingHandler(1000)
    kept.setLevel(logging.ERROR)
    last_resort, logging.lastResort = logging.lastResort, kept
    logging.root.addHandler(kept)
    try:
        yield
    finally:
        logging.root.removeHandler(kept)
        logging.lastResort = last_resort
    for record in kept.buffer:
        raise AssertionError(record.getMessage()) from (record.exc_info[1] if record.exc_info else None)


class NoPages:
    """A lobby that knows no tournament and no club."""

    stub = SimpleNamespace(ReadPage=None)

    async def call(self, _method, _request):
        raise not_found("page")


class Gateway:
    def __init__(self):
        self._rates = AddressRates(SETTINGS)
        self._sessions = SimpleNamespace(is_revoked=lambda _session: False, knows_revoked=asyncio.Event())
        self._sessions.knows_revoked.set()

    async def run(self, data):
        """Returns the ServerFrames that were sent. Raises on anything that no input should cause."""
        mode, size, rest = Mode(int.from_bytes(data[:1]) & 63), int.from_bytes(data[1:2]), data[2:]
        table, connections = OneTable(mode), Connections(10, 10)
        subscriptions = Subscriptions(
            None,
            PageFollowers(NoPages(), self._rates.requests),
            HallFollowers(lobby=None),
            CatchUp(is_playing=lambda _socket: False),
            Tickets(SETTINGS.secret),
        )
        sockets = SocketServer(
            SETTINGS, table, subscriptions, self._sessions, self._rates, connections, Workers(1)
        )
        app = counting_requests(Router([WebSocketRoute("/ws", sockets.serve)]), connections, SETTINGS)
        parts = server_parts(app, forwarded_allow_ips="192.0.2.1")
        with failing_on_logged_errors():
            transport = FakeTransport(CountedProtocol(connections, SETTINGS, **parts))
            if Mode.OPENED in mode:
                await transport.receive(handshake(JSON if Mode.JSON in mode else BINARY))
            if Mode.MESSAGES in mode:
                opcode = Opcode.TEXT if Mode.JSON in mode else Opcode.BINARY
                rest = b"".join(frame(opcode, message) for message in rest.split(END_OF_MESSAGE))
            size = max(size, len(rest) // 50) if size else len(rest) + 1
            for start in range(0, len(rest), size):
                if not await transport.receive(rest[start : start + size]):
                    break
            transport.close()
            await settle(20)
        state = parts["server_state"]
        left = [sockets.open, sockets.by_session, table.seats, connections, state.connections, state.tasks]
        assert not any(left), f"something outlived the connection: {left}"
        return _frames_in(bytes(transport.written))


def _frames_in(written):
    if not written.startswith(b"HTTP/1.1 101 "):
        return []
    client = Protocol(Side.CLIENT, max_size=None)
    client.receive_data(written.partition(b"\r\n\r\n")[2])
    assert client.parser_exc is None, f"a client cannot read what was sent: {client.parser_exc}"
    frames = [
        ServerFrame.FromString(bytes(each.data))
        if each.opcode is Opcode.BINARY
        else json_format.Parse(bytes(each.data), ServerFrame())
        for each in client.events_received()
        if each.opcode in (Opcode.BINARY, Opcode.TEXT)
    ]
    assert not [each for each in frames if ERROR_CODE_INTERNAL in (each.error.code, each.answer.error.code)]
    return frames
