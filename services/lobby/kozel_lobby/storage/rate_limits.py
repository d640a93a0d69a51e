"""Limits on how often a player may do something. They are counted in Redis, for all replicas together."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from redis.asyncio import Redis

from kozel.v1.errors_pb2 import ERROR_CODE_RATE_LIMITED
from kozel_api.refusal import RefusedError
from kozel_lobby.storage.guard import calling_redis


class RateLimit(NamedTuple):
    what: str
    most: int
    seconds: int
    # The refusal's `reason`, where the words "too many at once" would not fit.
    reason: str = ""


class RateLimits:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def spend(self, limit: RateLimit, player_id: str) -> None:
        """Counts one use. Raises RATE_LIMITED past the limit."""
        key = _key(limit, player_id)
        with calling_redis():
            async with self._redis.pipeline() as pipeline:
                pipeline.incr(key)
                pipeline.expire(key, limit.seconds, nx=True)
                pipeline.ttl(key)
                spent, _, seconds_left = await pipeline.execute()
        if spent > limit.most:
            message = f"the limit is {limit.most} {limit.what} in {limit.seconds} s"
            raise RefusedError(
                ERROR_CODE_RATE_LIMITED, message, reason=limit.reason, wait_seconds=max(seconds_left, 1)
            )

    @asynccontextmanager
    async def reserve(self, limit: RateLimit, player_id: str) -> AsyncIterator[Callable[[], None]]:
        """Counts one use before a transaction, when only the transaction can tell whether the request counts.

        If it does, the transaction calls the yielded function, which raises what `spend` would have raised.
        Otherwise the use is refunded, so that a repeated or refused request is free.
        """
        refusal, counts = None, False
        try:
            await self.spend(limit, player_id)
        except RefusedError as error:
            refusal = error

        def charge() -> None:
            nonlocal counts
            counts = True
            if refusal:
                raise refusal

        try:
            yield charge
        finally:
            if not counts and (refusal is None or refusal.code == ERROR_CODE_RATE_LIMITED):
                with suppress(RefusedError):
                    await self.refund(limit, player_id)

    async def refund(self, limit: RateLimit, player_id: str) -> None:
        """Takes back one use."""
        key = _key(limit, player_id)
        with calling_redis():
            async with self._redis.pipeline() as pipeline:
                pipeline.decr(key)
                pipeline.expire(key, limit.seconds, nx=True)
                await pipeline.execute()

    async def reset(self, limit: RateLimit, player_id: str) -> None:
        """Forgets all uses in the current period."""
        with calling_redis():
            await self._redis.delete(_key(limit, player_id))


def _key(limit: RateLimit, player_id: str) -> str:
    return f"kozel:lobby:spent:{limit.what.replace(' ', '_')}:{player_id}"
