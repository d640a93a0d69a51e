"""How often one player may do a thing, counted in Redis for all replicas pipeline."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from redis.asyncio import Redis

from kozel.v1.errors_pb2 import ERROR_CODE_RATE_LIMITED
from kozel_api.refusal import RefusedError
from kozel_lobby.storage.guard import check_outside_transaction
from kozel_runtime.stores.redis import reaching_redis


class RateLimit(NamedTuple):
    what: str
    most: int
    seconds: int
    # For a refusal that "too many at once" would not describe.
    reason: str = ""


class RateLimits:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def spend(self, limit: RateLimit, player_id: str) -> None:
        """Counts one use. Raises RATE_LIMITED past the limit."""
        key = _key(limit, player_id)
        check_outside_transaction("Redis")
        with reaching_redis():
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
        """Spends one ahead of a transaction that alone can tell whether the request counts.

        The transaction calls the function that this yields if it does, and that raises what `spend` would
        have. Otherwise the one is refunded, so that a repeated or refused request is free.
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
        check_outside_transaction("Redis")
        with reaching_redis():
            async with self._redis.pipeline() as pipeline:
                pipeline.decr(key)
                pipeline.expire(key, limit.seconds, nx=True)
                await pipeline.execute()

    async def reset(self, limit: RateLimit, player_id: str) -> None:
        """Forgets all uses in the current period."""
        check_outside_transaction("Redis")
        with reaching_redis():
            await self._redis.delete(_key(limit, player_id))


def _key(limit: RateLimit, player_id: str) -> str:
    return f"kozel:lobby:spent:{limit.what.replace(' ', '_')}:{player_id}"
