"""Watches a public table as a spectator."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from kozel.v1.errors_pb2 import ERROR_CODE_MATCH_OVER
from kozel.v1.socket_pb2 import ClientFrame, ServerFrame, Watch
from kozel.v1.table_pb2 import TableView
from kozel_api.refusal import RefusedError, unavailable
from kozel_api.updates import apply_update, follows
from kozel_client.backoff import Backoff
from kozel_client.transport import TRANSIENT_ON_SOCKETS, Transport

# The server sends a frame at least every 10 s.
_QUIET_SECONDS = 15


async def watch(
    transport: Transport, table_id: str, last_view: Callable[[bool], Awaitable[TableView]]
) -> AsyncIterator[TableView]:
    """Yields the table's view after each change, and reconnects until the match is over.

    `last_view` is told to wait for the archive only if the table has been seen, so a wrong id fails at once.
    """
    backoff, was_seen = Backoff(transport.patience), False
    while True:
        try:
            async with await transport.open_socket() as socket:
                async for view in _views(socket, table_id):
                    backoff.reset()
                    was_seen = True
                    yield view
            return
        except RefusedError as refusal:
            if refusal.code == ERROR_CODE_MATCH_OVER:
                yield await last_view(was_seen)
                return
            if refusal.code not in TRANSIENT_ON_SOCKETS or not await backoff.wait():
                raise
        except (OSError, WebSocketException) as error:
            if not await backoff.wait():
                raise unavailable(transport.url) from error


async def _views(socket: ClientConnection, table_id: str) -> AsyncIterator[TableView]:
    ask, view = ClientFrame(watch=Watch(table_id=table_id)).SerializeToString(), TableView()
    await socket.send(ask)
    while not view.HasField("outcome"):
        async with asyncio.timeout(_QUIET_SECONDS):
            frame = ServerFrame.FromString(await socket.recv(decode=False))
        match frame.WhichOneof("body"):
            case "error":
                raise RefusedError.of(frame.error)
            case "view":
                view = frame.view
                yield view
            case "update" if follows(view, frame.update):
                apply_update(view, frame.update)
                yield view
            case "update":
                await socket.send(ask)
            case "heartbeat" if frame.heartbeat.version != view.version:
                await socket.send(ask)
