"""Following a subject of NATS on which only the latest message about each thing matters."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from google.protobuf.message import DecodeError
from nats.aio.msg import Msg

from kozel_api.refusal import RefusedError
from kozel_runtime.jobs import idle, note_failure
from kozel_runtime.pacing import Pace
from kozel_runtime.stores.nats import NatsClient

Key = TypeVar("Key")
Value = TypeVar("Value")

MAX_PENDING = 5000
_RETRY_SECONDS = 1


async def follow_in_batches(
    nats: NatsClient,
    subject: str,
    add: Callable[[dict[Key, Value], bytes], None],
    handle: Callable[[dict[Key, Value]], Awaitable[None]],
    gap_seconds: float,
) -> None:
    """Collects messages with `add`, and passes each batch to `handle`. It runs for ever.

    If `handle` is refused, whatever it has left in the batch is tried again with the next.
    """
    pending: dict[Key, Value] = {}
    has_pending, pace = asyncio.Event(), Pace(gap_seconds)

    async def receive(message: Msg) -> None:
        with suppress(DecodeError):
            add(pending, message.data)
        if pending:
            has_pending.set()

    await idle(nats.first_connected.wait())
    await nats.client.subscribe(subject, queue="lobbies", cb=receive, pending_msgs_limit=MAX_PENDING)
    while True:
        await idle(has_pending.wait())
        await pace.wait()
        has_pending.clear()
        batch, pending = pending, {}
        try:
            await handle(batch)
        except RefusedError as refusal:
            note_failure(refusal)
            pending = batch | pending
            has_pending.set()
            await asyncio.sleep(_RETRY_SECONDS)
