"""Counts the connections that are not players' sockets, by address and in all."""

import asyncio
from collections import OrderedDict
from http import HTTPStatus
from typing import Any

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from kozel_gateway import metrics
from kozel_gateway.settings import Settings
from kozel_gateway.visitors.identity import address_of
from kozel_runtime.http.protocol import HttpProtocol

_LIMITS = {
    HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE: "request_head",
    HTTPStatus.REQUEST_TIMEOUT: "request_time",
}


class Connections:
    """Limits the open connections. Past a limit it closes the oldest, and not the newest.

    An honest request is over in a moment, so whoever hoards connections locks nobody out, not even those who
    share their address.
    """

    def __init__(self, max_total: int, max_per_address: int) -> None:
        self._max_total = max_total
        self._max_per_address = max_per_address
        self._addresses: OrderedDict[asyncio.Transport, str | None] = OrderedDict()
        self._by_address: dict[str | None, OrderedDict[asyncio.Transport, None]] = {}

    def __len__(self) -> int:
        return len(self._addresses)

    def count(self, transport: asyncio.Transport, address: str | None) -> None:
        """Counts a connection as the newest, under this address only. None counts only in the total."""
        self.forget(transport)
        self._addresses[transport] = address
        of_address = self._by_address.setdefault(address, OrderedDict())
        of_address[transport] = None
        if address is not None and len(of_address) > self._max_per_address:
            self._drop(next(iter(of_address)), "address_connections")
        elif len(self._addresses) > self._max_total:
            self._drop(next(iter(self._addresses)), "connections")

    def forget(self, transport: asyncio.Transport) -> None:
        if transport in self._addresses:
            address = self._addresses.pop(transport)
            del self._by_address[address][transport]
            if not self._by_address[address]:
                del self._by_address[address]

    def _drop(self, transport: asyncio.Transport, limit: str) -> None:
        metrics.LIMITED.labels(limit).inc()
        self.forget(transport)
        transport.abort()


class CountedProtocol(HttpProtocol):
    """A connection counts under its peer's address, which may be a proxy's, until it brings a request."""

    def __init__(self, connections: Connections, settings: Settings, **uvicorn_arguments: Any) -> None:
        super().__init__(**uvicorn_arguments)
        self._open_connections = connections
        self._settings = settings

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        peer = HTTPConnection({"type": "http", "client": self.client, "headers": []})
        self._open_connections.count(transport, address_of(peer, self._settings))

    def connection_lost(self, exc: Exception | None) -> None:
        self._open_connections.forget(self.transport)
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._open_connections.forget(self.transport)
        super().handle_websocket_upgrade()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.scope["extensions"] = {__name__: {"transport": self.transport}}

    def refuse(self, status: HTTPStatus) -> None:
        if status in _LIMITS:
            metrics.LIMITED.labels(_LIMITS[status]).inc()
        super().refuse(status)


def counting_requests(app: ASGIApp, connections: Connections, settings: Settings) -> ASGIApp:
    """Counts a request's connection under its visitor's address, which is known only here."""

    async def count(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            transport = scope["extensions"][__name__]["transport"]
            if not transport.is_closing():
                connections.count(transport, address_of(HTTPConnection(scope), settings))
        await app(scope, receive, send)

    return count
