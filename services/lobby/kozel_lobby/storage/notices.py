"""Notices tell gateways what has changed. They pass between lobby replicas through Redis."""

import time
from collections.abc import Collection
from contextlib import suppress

from redis.asyncio import Redis

from kozel.internal.v1.lobby_pb2 import StreamNoticesResponse as Notice
from kozel_api.refusal import RefusedError
from kozel_lobby.storage.guard import check_outside_transaction
from kozel_runtime.contracts.credentials import TICKET_SECONDS
from kozel_runtime.stores.redis import reaching_redis

__all__ = ["CHANNEL", "REVOKED_KEY", "Notice", "Notices"]

CHANNEL = "kozel:lobby:notices"
# Sessions by when they ended, for as long as a ticket of theirs can be good.
REVOKED_KEY = "kozel:lobby:revoked"
_MOST_REVOKED = 100_000


class Notices:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def publish(self, notice: Notice) -> None:
        """Publishes the notice unless it is empty. It never raises for want of Redis."""
        check_outside_transaction("Redis")
        for ids in (notice.changed_inboxes, notice.changed_pages):
            ids[:] = set(ids)
        if encoded := notice.SerializeToString():
            # If Redis is away, every stream closes, and each gateway then has its clients fetch again.
            with suppress(RefusedError), reaching_redis():
                await self._redis.publish(CHANNEL, encoded)

    async def revoke(self, sessions: Collection[str]) -> None:
        """Tells gateways that the sessions have ended. Raises UNAVAILABLE without Redis.

        This alone is called inside a transaction, the one that ends the sessions: done after the commit, a
        failure would leave a session ended while its tickets still opened sockets.
        """
        if not sessions:
            return
        now = time.time()
        with reaching_redis():
            async with self._redis.pipeline() as pipeline:
                pipeline.zadd(REVOKED_KEY, dict.fromkeys(sessions, now))
                pipeline.zremrangebyscore(REVOKED_KEY, 0, now - TICKET_SECONDS)
                pipeline.zremrangebyrank(REVOKED_KEY, 0, -_MOST_REVOKED - 1)
                pipeline.expire(REVOKED_KEY, TICKET_SECONDS)
                pipeline.publish(CHANNEL, Notice(revoked_sessions=sessions).SerializeToString())
                await pipeline.execute()
