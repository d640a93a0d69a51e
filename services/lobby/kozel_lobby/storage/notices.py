"""Hints for the gateways, passed between lobby replicas through Redis."""

import time
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis

from kozel.internal.v1.lobby_pb2 import StreamNoticesResponse as Notice
from kozel_api.refusal import RefusedError, unavailable
from kozel_runtime.contracts.credentials import TICKET_SECONDS
from kozel_runtime.rpc.streams import Batches
from kozel_runtime.stores.redis import reaching_redis

__all__ = ["Notice", "Notices"]

_CHANNEL = "kozel:lobby:notices"
# Sessions by when they ended, for as long as a ticket of theirs can be good.
_REVOKED = "kozel:lobby:revoked"
_MOST_REVOKED = 100_000


class Notices:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._streams: set[Batches[bytes]] = set()
        self._listening = False

    async def is_ready(self) -> bool:
        return self._listening

    async def tell(self, news: Notice) -> None:
        for ids in (news.changed_inboxes, news.changed_pages):
            ids[:] = set(ids)
        if encoded := news.SerializeToString():
            # If Redis is away, every stream closes, and each gateway then has its followers look again.
            with suppress(RefusedError), reaching_redis():
                await self._redis.publish(_CHANNEL, encoded)

    async def revoke(self, sessions: Collection[str]) -> None:
        if not sessions:
            return
        now = time.time()
        with reaching_redis():
            async with self._redis.pipeline() as together:
                together.zadd(_REVOKED, dict.fromkeys(sessions, now))
                together.zremrangebyscore(_REVOKED, 0, now - TICKET_SECONDS)
                together.zremrangebyrank(_REVOKED, 0, -_MOST_REVOKED - 1)
                together.expire(_REVOKED, TICKET_SECONDS)
                together.publish(_CHANNEL, Notice(revoked_sessions=sessions).SerializeToString())
                await together.execute()

    async def stream(self) -> AsyncIterator[Notice]:
        if not self._listening:
            return
        stream: Batches[bytes] = Batches()
        self._streams.add(stream)
        try:
            with suppress(RefusedError):
                with reaching_redis():
                    revoked: Any = await self._redis.zrange(_REVOKED, 0, -1)
                yield Notice(revoked_sessions=[session.decode() for session in revoked])
                async for batch in stream:
                    yield Notice.FromString(b"".join(batch))
        finally:
            self._streams.discard(stream)

    async def listen(self) -> None:
        """Raises when the subscription breaks, since notices may have been missed."""
        try:
            with reaching_redis():
                async with self._redis.pubsub() as subscription:
                    await subscription.subscribe(_CHANNEL)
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
            pinged = message is None
