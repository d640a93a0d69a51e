"""The gateway's protocols without a network: a transport that keeps what is written to it."""

import asyncio

from uvicorn import Config
from uvicorn.server import ServerState

from kozel_gateway.settings import Settings
from kozel_gateway.sockets.protocol import WebSocketProtocol
from kozel_gateway.sockets.server import MAX_FRAME_BYTES


def settings(**changes):
    targets = {f"{service}_target": "unused" for service in ("table", "lobby", "rating")}
    return Settings(secret="s" * 32, **targets, **changes)


def server_parts(app, **options):
    """Returns the arguments that uvicorn gives to a protocol."""
    config = Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        ws=WebSocketProtocol,
        ws_max_size=MAX_FRAME_BYTES,
        **options,
    )
    return {"config": config, "server_state": ServerState(), "app_state": {}}


async def settle(turns=5):
    for _ in range(turns):
        await asyncio.sleep(0)


class FakeTransport(asyncio.Transport):
    def __init__(self, protocol, peer="192.0.2.1"):
        super().__init__({"peername": (peer, 50_000), "sockname": ("127.0.0.1", 8080)})
        self.written = bytearray()
        self.is_paused = self._is_closing = self._is_lost = False
        self._protocol = protocol
        protocol.connection_made(self)

    async def receive(self, data):
        """Returns whether the server was reading."""
        is_reading = not (self.is_paused or self._is_closing)
        if is_reading and data:
            self._protocol.data_received(data)
        await settle()
        return is_reading

    def write(self, data):
        assert not self._is_lost, "uvloop raises on a write to a connection that is lost"
        self.written += data

    def close(self):
        if not self._is_closing:
            self._is_closing = True
            asyncio.get_running_loop().call_soon(self._lose)

    abort = close

    def is_closing(self):
        return self._is_closing

    def set_protocol(self, protocol):
        self._protocol = protocol

    def pause_reading(self):
        self.is_paused = True

    def resume_reading(self):
        self.is_paused = False

    def _lose(self):
        self._is_lost = True
        self._protocol.connection_lost(None)
