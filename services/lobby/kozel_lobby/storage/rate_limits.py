"""How often one player may do a thing, counted in Redis for all replicas together."""

from typing import NamedTuple

from redis.asyncio import Redis

from kozel.v1.errors_pb2 import ERROR_CODE_RATE_LIMITED
from kozel_api.refusal import RefusedError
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
        key = _key(limit, player_id)
        with reaching_redis():
            async with self._redis.pipeline() as together:
                together.incr(key)
                together.expire(key, limit.seconds, nx=True)
                together.ttl(key)
                spent, _, seconds_left = await together.execute()
        if spent > limit.most:
            message = f"the limit is {limit.most} {limit.what} in {limit.seconds} s"
            raise RefusedError(
                ERROR_CODE_RATE_LIMITED, message, reason=limit.reason, wait_seconds=max(seconds_left, 1)
            )

    async def refund(self, limit: RateLimit, player_id: str) -> None:
        """Takes back one that was spent."""
        key = _key(limit, player_id)
        with reaching_redis():
            async with self._redis.pipeline() as together:
                together.decr(key)
                together.expire(key, limit.seconds, nx=True)
                await together.execute()

    async def restore(self, limit: RateLimit, player_id: str) -> None:
        with reaching_redis():
            await self._redis.delete(_key(limit, player_id))


def _key(limit: RateLimit, player_id: str) -> str:
    return f"kozel:lobby:spent:{limit.what.replace(' ', '_')}:{player_id}"
