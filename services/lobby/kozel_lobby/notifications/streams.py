"""Relays the notices that any replica publishes to the gateways connected to this one."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis

from kozel_api.refusal import RefusedError, unavailable
from kozel_lobby.storage.notices import CHANNEL, REVOKED_KEY, Notice
from kozel_runtime.jobs import note_round
from kozel_runtime.rpc.streams import Batches
from kozel_runtime.stores.redis import reaching_redis


class NoticeStreams:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._streams: set[Batches[bytes]] = set()
        self._listening = False

    async def is_ready(self) -> bool:
        return self._listening

    async def stream(self) -> AsyncIterator[Notice]:
        """Yields the lately revoked sessions, and then every notice until the subscription breaks."""
        if not self._listening:
            return
        stream: Batches[bytes] = Batches()
        self._streams.add(stream)
        try:
            with suppress(RefusedError):
                with reaching_redis():
                    revoked: Any = await self._redis.zrange(REVOKED_KEY, 0, -1)
                yield Notice(revoked_sessions=[session.decode() for session in revoked])
                async for batch in stream:
                    yield Notice.FromString(b"".join(batch))
        finally:
            self._streams.discard(stream)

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
                    raise unavailable("Redis")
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
