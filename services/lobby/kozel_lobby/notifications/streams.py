"""Relays the notices that any replica publishes to the gateways connected to this one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from redis.asyncio import Redis

from kozel_api.refusal import RefusedError, unavailable
from kozel_lobby.storage.notices import CHANNEL, REVOKED_KEY, Notice
from kozel_runtime.jobs import note_round
from kozel_runtime.rpc.streams import Batches
from kozel_runtime.stores.redis import reaching_redis

# A gateway seats nobody until its first notice, and players must be able to reconnect without PostgreSQL.
_POSTGRES_PATIENCE_SECONDS, _POSTGRES_RETRY_SECONDS = 1, 2

ReadEnded = Callable[[], Awaitable[Sequence[str]]]


class NoticeStreams:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._streams: set[Batches[bytes]] = set()
        self._listening = False

    async def is_ready(self) -> bool:
        return self._listening

    async def stream(self, read_ended: ReadEnded) -> AsyncIterator[Notice]:
        """Yields the lately revoked sessions, and then every notice until the subscription breaks.

        Redis may have lost its list of them, so PostgreSQL's is added: at once, or as soon as it can be read.
        """
        if not self._listening:
            return
        stream: Batches[bytes] = Batches()
        self._streams.add(stream)
        reading = asyncio.create_task(_read_with_retries(read_ended))
        try:
            with suppress(RefusedError):
                with reaching_redis():
                    revoked: Any = await self._redis.zrange(REVOKED_KEY, 0, -1)
                sessions = {session.decode() for session in revoked}
                await asyncio.wait([reading], timeout=_POSTGRES_PATIENCE_SECONDS)
                if reading.done():
                    sessions.update(reading.result())
                else:
                    reading.add_done_callback(partial(_send_late, stream))
                yield Notice(revoked_sessions=sessions)
                async for batch in stream:
                    yield Notice.FromString(b"".join(batch))
        finally:
            self._streams.discard(stream)
            reading.cancel()

    async def listen(self) -> None:
        """Relays notices from Redis. If that breaks it closes every stream, and raises UNAVAILABLE."""
        try:
            with reaching_redis():
                async with self._redis.pubsub() as subscription:
                    await subscription.subscribe(CHANNEL)
                    await self._relay(subscription)
        finally:
            await self.close()

    async def close(self) -> None:
        self._listening = False
        for stream in self._streams:
            stream.close()
        self._streams.clear()

    async def _relay(self, subscription: Any) -> None:
        pinged = False
        while True:
            message = await subscription.get_message(timeout=5)
            if message is None:
                if pinged:
                    raise unavailable("Redis", dependency="redis")
                await subscription.ping()
            elif message["type"] == "subscribe":
                # redis-py subscribes again by itself after some breaks.
                await self.close()
                self._listening = True
            elif message["type"] == "message":
                for stream in self._streams:
                    stream.put(message["data"])
            note_round()
            pinged = message is None


async def _read_with_retries(read_ended: ReadEnded) -> Sequence[str]:
    while True:
        with suppress(RefusedError):
            return await read_ended()
        await asyncio.sleep(_POSTGRES_RETRY_SECONDS)


def _send_late(stream: Batches[bytes], reading: asyncio.Task[Sequence[str]]) -> None:
    if not reading.cancelled() and reading.result():
        stream.put(Notice(revoked_sessions=reading.result()).SerializeToString())
