"""Who is online: a sorted set in Redis, of players by when each was last heard of."""

import time
from collections.abc import Collection
from typing import Any

from redis.asyncio import Redis

from kozel_lobby.storage.guard import calling_redis
from kozel_runtime.contracts.presence import ONLINE_SECONDS, REPORT_SECONDS

_KEY = "kozel:lobby:online"


class Presence:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._trimmed_at = 0.0

    async def note(self, player_ids: Collection[str]) -> None:
        """Records that the players are online now."""
        if not player_ids:
            return
        with calling_redis():
            await self._redis.zadd(_KEY, dict.fromkeys(player_ids, now := time.time()))
            if now - self._trimmed_at > REPORT_SECONDS:
                self._trimmed_at = now
                await self._redis.zremrangebyscore(_KEY, 0, now - ONLINE_SECONDS)
                await self._redis.expire(_KEY, 2 * ONLINE_SECONDS)

    async def forget(self, player_id: str) -> None:
        """Makes the player offline at once."""
        with calling_redis():
            await self._redis.zrem(_KEY, player_id)

    async def online(self, player_ids: Collection[str]) -> set[str]:
        return set(await self.heard_at(player_ids))

    async def heard_at(self, player_ids: Collection[str]) -> dict[str, float]:
        """Returns those who are online, each with when they were last heard of."""
        ids = list(player_ids)
        if not ids:
            return {}
        with calling_redis():
            heard: Any = await self._redis.zmscore(_KEY, ids)
        since = time.time() - ONLINE_SECONDS
        return {player_id: at for player_id, at in zip(ids, heard, strict=True) if at and at > since}

    async def count(self) -> int:
        with calling_redis():
            return await self._redis.zcount(_KEY, time.time() - ONLINE_SECONDS, "+inf")
