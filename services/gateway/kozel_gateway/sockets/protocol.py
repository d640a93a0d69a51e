"""WebSockets without ASGI's queues and tasks, which cost more than the rest of a move at the gateway.

uvicorn hands an upgraded connection to this class. The handshake goes through the ASGI application, which
finds the protocol in the scope and accepts it; from then on a message is a plain call in each direction.
How uvicorn builds and stops a protocol is not public, so its version is pinned.
"""

import asyncio
import logging
import struct
import time
from collections.abc import Callable
from typing import Any, cast
from urllib.parse import unquote

from starlette.types import Scope
from uvicorn import Config
from uvicorn.protocols.utils import get_local_addr, get_remote_addr
from uvicorn.server import ServerState
from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from kozel_gateway import metrics
from kozel_gateway.visitors.rate_limits import FrameRate

MAX_QUEUED_FRAMES = 256
PING_SECONDS = 20

_CLOSING_SECONDS = 10
# Data is parsed in pieces, since one read can hold 40,000 frames, which would keep every table waiting.
_PIECE_BYTES = 4096
_BINARY, _TEXT = Opcode.BINARY, Opcode.TEXT
_SHORT, _MEDIUM, _LONG = (struct.Struct(form).pack for form in ("!BB", "!BBH", "!BBQ"))
# A client's short frame has two bytes of header and four of mask. These are the headers of whole binary
# messages, by the length of their frames.
_MASKED_HEADER_BYTES = 6
_SHORT_BINARY_HEADERS = {_MASKED_HEADER_BYTES + size: _SHORT(0x82, 0x80 | size) for size in range(126)}
_EMPTY_PING, _EMPTY_PONG_HEADER = b"\x89\x00", b"\x8a\x80"
# The library would log every opening and closing.
_QUIET = logging.Logger("websockets", logging.ERROR)


def protocol_in(scope: Scope) -> "WebSocketProtocol":
    return cast(WebSocketProtocol, scope["extensions"][__name__])


class WebSocketProtocol(asyncio.Protocol):
    def __init__(self, config: Config, server_state: ServerState, **_unused: object) -> None:
        self.is_open = False
        # After `close`, the connection itself may last a while longer than the socket.
        self.on_lost: Callable[[], None] | None = None
        self._app = config.loaded_app
        self._server = server_state
        # Deflate is off: it more than doubles a socket's memory, and most frames have a hundred bytes.
        self._parser = ServerProtocol(max_size=config.ws_max_size, logger=_QUIET)
        self._response: Response | None = None
        self._on_message: Callable[[bytes | str], None] | None = None
        self._on_end: Callable[[], None] | None = None
        self._fragments: Frame | None = None
        # Bytes given to the parser that it has not yet returned in a frame.
        self._unparsed = 0
        self._received_at = time.monotonic()
        # Limits pings, pongs and fragments, which the application never sees and so cannot count.
        self._control_rate = FrameRate(self._received_at)
        # How many frames have been sent since the transport's buffer filled, or None if it has room.
        self._queued: int | None = None

    def accept(
        self, subprotocol: str | None, on_message: Callable[[bytes | str], None], on_end: Callable[[], None]
    ) -> None:
        """Completes the handshake. `on_end` is called once, and never from inside a call to this class."""
        self._on_message, self._on_end = on_message, on_end
        if self._response is None or self.transport.is_closing():
            self._end()
            return
        if subprotocol:
            self._response.headers["Sec-WebSocket-Protocol"] = subprotocol
        self._parser.send_response(self._response)
        self._response, self.is_open, self._unparsed = None, True, 0
        self._flush()
        self.transport.resume_reading()

    def send(self, payload: bytes, *, is_text: bool = False) -> None:
        """Sends a message without waiting, so that a slow reader holds nobody up."""
        if not self.is_open or self.transport.is_closing():
            return
        first, size = 0x81 if is_text else 0x82, len(payload)
        if size < 126:
            self.transport.write(_SHORT(first, size) + payload)
        else:
            header = _MEDIUM(first, 126, size) if size < 65_536 else _LONG(first, 127, size)
            self.transport.write(header + payload)
        if self._queued is not None:
            self._count_queued()

    def keep_alive(self, now: float) -> None:
        """Pings a client that has been silent, and disconnects one that stays silent."""
        if now - self._received_at > 2 * PING_SECONDS:
            self.transport.abort()
        elif now - self._received_at > PING_SECONDS and self.is_open and not self.transport.is_closing():
            self.transport.write(_EMPTY_PING)
            self._count_queued()

    def close(self, code: int, reason: str = "") -> None:
        """Sends a close frame and lets the client answer, since aborting could lose the last message."""
        if self.is_open and self._parser.state is State.OPEN:
            self._parser.send_close(code, reason)
            self._flush()
            self._end()
            asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self.transport.abort)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._server.connections.add(cast(Any, self))

    def data_received(self, data: bytes) -> None:
        """Reads a lone short message or pong by itself, since the parser costs more than the rest of it."""
        self._received_at = time.monotonic()
        if self._on_message and not self._unparsed and self._fragments is None:
            header = data[:2]
            if header == _SHORT_BINARY_HEADERS.get(len(data)):
                self._on_message(apply_mask(data[_MASKED_HEADER_BYTES:], data[2:_MASKED_HEADER_BYTES]))
                return
            if header == _EMPTY_PONG_HEADER and len(data) == _MASKED_HEADER_BYTES:
                self._control_rate.spend(1, self._received_at)
                if self._control_rate.is_flooding:
                    self._stop_flood()
                return
        self._parse(data)

    def _parse(self, data: bytes) -> None:
        self._unparsed += len(data)
        for start in range(0, len(data), _PIECE_BYTES):
            self._parser.receive_data(data[start : start + _PIECE_BYTES])
            for event in self._parser.events_received():
                if isinstance(event, Request):
                    self._on_handshake(event)
                elif isinstance(event, Frame):
                    self._on_frame(event)
            self._flush()
            if self._control_rate.is_flooding:
                self._stop_flood()
                return

    def pause_writing(self) -> None:
        self._queued = 0

    def resume_writing(self) -> None:
        self._queued = None

    def connection_lost(self, _error: Exception | None) -> None:
        self._server.connections.discard(cast(Any, self))
        self._end()
        if self.on_lost:
            self.on_lost()
        # The parser and its generator hold each other, and would wait for a full collection.
        self._parser.parser.close()

    def shutdown(self) -> None:
        """Closes the socket. uvicorn calls this when it stops."""
        self.close(CloseCode.SERVICE_RESTART)
        self.transport.close()

    def _on_frame(self, frame: Frame) -> None:
        size = len(frame.data)
        self._unparsed -= _MASKED_HEADER_BYTES + (0 if size < 126 else 2 if size < 65_536 else 8) + size
        if self._on_message and frame.opcode is _BINARY and frame.fin:
            self._on_message(bytes(frame.data))
            return
        if not (self._on_message and frame.opcode <= _BINARY and frame.fin):
            self._control_rate.spend(1, self._received_at)
        if self._on_message and frame.opcode <= _BINARY:
            self._assemble(frame, self._on_message)

    def _stop_flood(self) -> None:
        if self.is_open:
            metrics.LIMITED.labels("frames").inc()
            self.close(CloseCode.POLICY_VIOLATION, "rate_limited")
        if not self.transport.is_closing():
            self.transport.pause_reading()

    def _on_handshake(self, request: Request) -> None:
        self._response = response = self._parser.accept(request)
        if response.status_code != 101:
            self._refuse(response)
            return
        self.transport.pause_reading()
        path, _, query = request.path.partition("?")
        offered = ",".join(request.headers.get_all("Sec-WebSocket-Protocol"))
        scope = {
            "type": "websocket",
            "scheme": "ws",
            "server": get_local_addr(self.transport),
            "client": get_remote_addr(self.transport),
            "path": unquote(path),
            "query_string": query.encode("latin-1"),
            "headers": [
                (name.lower().encode(), value.encode("latin-1"))
                for name, value in request.headers.raw_items()
            ],
            "subprotocols": [name.strip() for name in offered.split(",")],
            "extensions": {__name__: self},
        }
        task = asyncio.create_task(self._run_application(scope))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    async def _run_application(self, scope: Scope) -> None:
        async def ignore(*_message: object) -> None:
            """Drops ASGI messages: an application that has not called `accept` has refused the socket."""

        try:
            await self._app(scope, ignore, ignore)
        finally:
            if self._response:
                self._refuse(self._parser.reject(403, ""))

    def _refuse(self, response: Response) -> None:
        self._response = None
        self._parser.send_response(response)
        self._flush()

    def _assemble(self, frame: Frame, on_message: Callable[[bytes | str], None]) -> None:
        """Joins fragments into a message. The parser has checked their order and total size."""
        first = self._fragments or Frame(frame.opcode, b"")
        data = bytes(first.data) + bytes(frame.data)
        self._fragments = None if frame.fin else Frame(first.opcode, data)
        if frame.fin:
            try:
                message = data.decode() if first.opcode is _TEXT else data
            except UnicodeDecodeError:
                self._parser.fail(CloseCode.INVALID_DATA)
                self._end()
            else:
                on_message(message)

    def _flush(self) -> None:
        """Writes what the parser has queued: the handshake, pings, pongs and close frames."""
        for data in self._parser.data_to_send():
            if not data:
                self.transport.close()
                self._end()
            elif not self.transport.is_closing():
                self.transport.write(data)
                self._count_queued()

    def _count_queued(self) -> None:
        if self._queued is not None:
            self._queued += 1
            if self._queued > MAX_QUEUED_FRAMES:
                metrics.STALLED.inc()
                self.transport.abort()
                self._end()

    def _end(self) -> None:
        if self._on_end:
            asyncio.get_running_loop().call_soon(self._on_end)
        self.is_open, self._on_message, self._on_end = False, None, None
