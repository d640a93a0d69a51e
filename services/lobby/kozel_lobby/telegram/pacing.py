"""Keeps all replicas together within Telegram's limits.

Those are 30 messages a second in all, one a second to a chat, and 20 a minute to a group. For the bot and for
each chat, a key in Redis lives until the next message may be sent.
"""

from math import ceil
from typing import NamedTuple

from redis.asyncio import Redis

from kozel_lobby.storage.guard import calling_redis
from kozel_lobby.telegram.markup import is_group

_BOT_GAP_MS, _CHAT_GAP_MS, _GROUP_GAP_MS = 40, 1100, 3100
_LONGEST_WAIT_MS = 1000
_BOT_KEY = "kozel:lobby:telegram:busy"
_RESERVE = """
local bot_gap, chat_gap, longest_wait = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local bot_wait = math.max(redis.call('PTTL', KEYS[1]), 0)
local chat_wait = math.max(redis.call('PTTL', KEYS[2]), 0)
if chat_wait > bot_wait or bot_wait > longest_wait then
  return {0, math.max(bot_wait, chat_wait)}
end
redis.call('SET', KEYS[1], 1, 'PX', bot_wait + bot_gap)
redis.call('SET', KEYS[2], 1, 'PX', bot_wait + chat_gap)
return {1, bot_wait}
"""


class Turn(NamedTuple):
    # After the wait, a reserved message is sent. Otherwise the sender asks again.
    is_reserved: bool
    wait_seconds: float


class Pacing:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._reserve = redis.register_script(_RESERVE)

    async def reserve(self, chat_id: int) -> Turn:
        """Takes the next turn to write to the chat, if it comes within a second. Raises UNAVAILABLE."""
        with calling_redis():
            is_reserved, wait_ms = await self._reserve(
                [_BOT_KEY, _key_of(chat_id)], [_BOT_GAP_MS, _gap_ms(chat_id), _LONGEST_WAIT_MS]
            )
        return Turn(bool(is_reserved), wait_ms / 1000)

    async def hold_back(self, chat_id: int, seconds: float) -> None:
        """Obeys a `retry_after`. Raises UNAVAILABLE.

        Telegram does not say which limit was passed. A group may have a slow mode of its own, but a private
        chat has no limit that we do not keep, so there the whole bot waits.
        """
        key, wait_ms = _key_of(chat_id) if is_group(chat_id) else _BOT_KEY, max(ceil(seconds * 1000), 1)
        with calling_redis():
            async with self._redis.pipeline() as pipeline:
                pipeline.set(key, 1, px=wait_ms, nx=True)
                pipeline.pexpire(key, wait_ms, gt=True)
                await pipeline.execute()


def gap_seconds(chat_id: int) -> float:
    return _gap_ms(chat_id) / 1000


def _gap_ms(chat_id: int) -> int:
    return _GROUP_GAP_MS if is_group(chat_id) else _CHAT_GAP_MS


def _key_of(chat_id: int) -> str:
    return f"{_BOT_KEY}:{chat_id}"
