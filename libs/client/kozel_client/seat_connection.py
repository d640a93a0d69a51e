"""Keeps one seat's socket open, reconnecting as needed, from before the match starts until it is over."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import InvalidStatus, WebSocketException

from kozel.v1 import errors_pb2 as errors
from kozel.v1 import lobby_pb2
from kozel.v1.socket_pb2 import ClientFrame, Follow, Ping, ServerFrame
from kozel.v1.table_pb2 import TableView
from kozel_api.refusal import RefusedError, unavailable
from kozel_client.backoff import Backoff
from kozel_client.seat_state import SeatState
from kozel_client.transport import TRANSIENT_ON_SOCKETS, Transport

# The server sends a frame at least every 10 s. After the first wait the client pings, and after the second it
# hangs up.
_QUIET_SECONDS, _UNANSWERED_SECONDS, _PING_SECONDS = 11, 2, 6


class SeatConnection:
    def __init__(
        self,
        transport: Transport,
        table_id: str,
        state: SeatState,
        last_view: Callable[[], Awaitable[TableView]],
        changed: Callable[[], None],
    ) -> None:
        self._transport = transport
        self._table_id = table_id
        self._state = state
        self._last_view = last_view
        self._changed = changed
        self._socket: ClientConnection | None = None
        self._backoff = Backoff(transport.patience)
        self._receive_timeout: asyncio.Timeout | None = None

    async def run(self) -> None:
        """Connects, and reconnects after every break, until the match is over."""
        while not self._state.is_over:
            try:
                async with await self._transport.open_socket() as self._socket:
                    await self._exchange_frames(self._socket)
            except (OSError, WebSocketException) as error:
                if isinstance(error, InvalidStatus) and error.response.status_code < 500:
                    raise
                if not await self._backoff.wait():
                    raise unavailable(self._transport.url) from error
            finally:
                self._socket, self._state.is_current = None, False

    async def flush(self) -> None:
        """Sends the waiting frames. A command lost in a break is sent again after the next view."""
        if self._receive_timeout and self._state.pending and not self._receive_timeout.expired():
            soon = asyncio.get_running_loop().time() + _UNANSWERED_SECONDS
            self._receive_timeout.reschedule(min(soon, self._receive_timeout.when() or soon))
        with suppress(WebSocketException):
            while self._socket and self._state.outbox:
                await self._socket.send(self._state.outbox.pop(0).SerializeToString())

    async def _exchange_frames(self, socket: ClientConnection) -> None:
        state = self._state
        state.outbox.clear()
        if state.ticket:
            state.join()
        else:
            state.outbox.append(ClientFrame(follow=Follow(table_id=self._table_id)))
        while not state.is_over:
            await self.flush()
            frame = await self._receive(socket)
            if frame.HasField("error"):
                await self._handle_error(RefusedError.of(frame.error))
                continue
            self._backoff.reset()
            if state.ticket:
                state.receive(frame)
            elif frame.table_changed.table.HasField("your_seat"):
                await self._handle_table(frame.table_changed.table)
            else:
                # A heartbeat leads here too, because the notice of the table's change may have been lost.
                await self._ask_lobby()
            self._changed()

    async def _receive(self, socket: ClientConnection) -> ServerFrame:
        try:
            async with asyncio.timeout(
                _UNANSWERED_SECONDS if self._state.pending else _QUIET_SECONDS
            ) as self._receive_timeout:
                return ServerFrame.FromString(await socket.recv(decode=False))
        except TimeoutError:
            pass
        finally:
            self._receive_timeout = None
        await socket.send(ClientFrame(ping=Ping()).SerializeToString())
        async with asyncio.timeout(_PING_SECONDS):
            return ServerFrame.FromString(await socket.recv(decode=False))

    async def _handle_error(self, refusal: RefusedError) -> None:
        if refusal.code == errors.ERROR_CODE_MATCH_OVER:
            await self._end()
        elif refusal.code == errors.ERROR_CODE_BAD_TICKET:
            self._state.ticket = ""
            if not await self._backoff.wait():
                raise refusal
            await self._ask_lobby()
        elif refusal.code not in TRANSIENT_ON_SOCKETS:
            raise refusal

    async def _ask_lobby(self) -> None:
        request = lobby_pb2.GetTableRequest(table_id=self._table_id)
        await self._handle_table((await self._transport.call(request, lobby_pb2.GetTableResponse)).table)

    async def _handle_table(self, table: lobby_pb2.Table) -> None:
        if not table.HasField("your_seat"):
            raise RefusedError(errors.ERROR_CODE_NOT_JOINED, "this player has no seat at the table")
        if table.state == lobby_pb2.TABLE_STATE_FINISHED:
            await self._end()
        elif table.ticket:
            self._state.ticket = table.ticket
            self._state.join()

    async def _end(self) -> None:
        self._state.receive(ServerFrame(view=await self._last_view()))
        self._changed()
