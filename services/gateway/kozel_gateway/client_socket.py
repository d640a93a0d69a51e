"""One client's socket: what it is sent, through a bounded queue."""

import asyncio
from collections import deque
from contextlib import suppress

from prometheus_client import Counter
from starlette.websockets import WebSocket, WebSocketDisconnect

from kozel.v1.socket_pb2 import ServerFrame
from kozel_api.refusal import RefusedError
from kozel_gateway import wire

BINARY, JSON = "kozel.v1", "kozel.v1.json"
MAX_QUEUED_FRAMES = 256
STALLED = Counter("kozel_sockets_stalled", "Sockets closed because the client had stopped reading.")

_POLICY_VIOLATION = 1008


class ClientSocket:
    def __init__(self, websocket: WebSocket, session: str, *, is_binary: bool) -> None:
        self.session = session
        self.is_binary = is_binary
        # Whether it has been sent nothing since the last round of heartbeats.
        self.is_quiet = False
        self._websocket = websocket
        self._queue: deque[bytes] = deque()
        self._closing_for: RefusedError | None = None
        self._wake = asyncio.Event()
        self._writer: asyncio.Task[None] | None = None

    @property
    def is_closing(self) -> bool:
        return self._closing_for is not None

    def send(self, frame: bytes) -> None:
        """Never waits, so a slow reader holds nobody up."""
        if self.is_closing:
            return
        self.is_quiet = False
        self._queue.append(frame)
        self._wake.set()
        if len(self._queue) > MAX_QUEUED_FRAMES and self._writer:
            STALLED.inc()
            self._queue.clear()
            self._writer.cancel()
            self._writer = None

    def send_frame(self, frame: ServerFrame) -> None:
        self.send(frame.SerializeToString())

    def close(self, refusal: RefusedError) -> None:
        """After telling the client why."""
        self.send_frame(ServerFrame(error=refusal.error))
        self._closing_for = self._closing_for or refusal

    async def write(self) -> None:
        """Ends when the socket is closed, broken or stalled."""
        self._writer = asyncio.current_task()
        # Starlette and uvicorn raise RuntimeError for a socket that has closed under them.
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                while self._queue:
                    frame = self._queue.popleft()
                    if self.is_binary:
                        await self._websocket.send_bytes(frame)
                    else:
                        await self._websocket.send_text(wire.to_json(ServerFrame.FromString(frame)))
                if self._closing_for:
                    await self._websocket.close(_POLICY_VIOLATION, self._closing_for.name)
                    return
                self._wake.clear()
                await self._wake.wait()
