"""Runs an ASGI application under uvicorn, on a socket that is already listening."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from kozel_runtime.http.protocol import HttpProtocol
from kozel_runtime.tasks import wait_at_most


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.stop = asyncio.Event()

    async def main_loop(self) -> None:
        """Renews the Date header each second. uvicorn's own loop wakes the process ten times as often."""
        while not self.stop.is_set():
            await self.on_tick(0)
            await wait_at_most(self.stop, 1)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Installs no handlers, since the service has its own."""
        yield


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=4096)


@asynccontextmanager
async def serving_http(app: ASGIApp, listener: socket.socket, **options: Any) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        backlog=4096,
        timeout_graceful_shutdown=2,
        **{"http": HttpProtocol, "proxy_headers": False, "ws": "none", **options},
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.stop.set()
        await serving
