"""Waits in the queue and confirms ready checks, until the player has a table."""

import asyncio
import secrets
from contextlib import suppress

from websockets.exceptions import WebSocketException

from kozel.v1.errors_pb2 import ERROR_CODE_NOT_JOINED
from kozel.v1.lobby_pb2 import TABLE_STATE_PLAYING, GetInboxRequest, GetInboxResponse, Table
from kozel.v1.queue_pb2 import ConfirmMatchRequest, JoinQueueRequest, LeaveQueueRequest
from kozel.v1.socket_pb2 import ClientFrame, Listen
from kozel_api.refusal import RefusedError
from kozel_client.transport import Transport

# The inbox is polled too, because a notice may be lost and the socket may be down.
_POLL_SECONDS = 3


async def quick_match(transport: Transport, request: JoinQueueRequest) -> Table:
    request.request_id = secrets.token_hex(16)
    try:
        place = (await transport.ask(request)).place
        return await _wait(transport, place.ready_check.id)
    except asyncio.CancelledError:
        with suppress(RefusedError, TimeoutError):
            async with asyncio.timeout(_POLL_SECONDS):
                await transport.ask(LeaveQueueRequest(request_id=request.request_id))
        raise


async def _wait(transport: Transport, check_id: str) -> Table:
    notified = asyncio.Event()
    listening = asyncio.create_task(_listen(transport, notified))
    try:
        while True:
            notified.clear()
            inbox: GetInboxResponse = await transport.ask(GetInboxRequest())
            for table in inbox.tables:
                if table.id == check_id and table.state == TABLE_STATE_PLAYING:
                    return table
            if not inbox.HasField("queue"):
                raise RefusedError(ERROR_CODE_NOT_JOINED, "the player is no longer in the queue")
            check = inbox.queue.ready_check
            check_id = check.id
            if check_id and not check.you_confirmed:
                await transport.ask(ConfirmMatchRequest(ready_check_id=check_id))
                continue
            with suppress(TimeoutError):
                await asyncio.wait_for(notified.wait(), _POLL_SECONDS)
    finally:
        listening.cancel()
        await asyncio.gather(listening, return_exceptions=True)


async def _listen(transport: Transport, notified: asyncio.Event) -> None:
    with suppress(OSError, WebSocketException):
        async with await transport.open_socket() as socket:
            await socket.send(ClientFrame(listen=Listen(inbox=True)).SerializeToString())
            async for _ in socket:
                notified.set()
