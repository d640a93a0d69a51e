"""The bot's name, which the replica that polls learns from Telegram, and every replica needs for links."""

from redis.asyncio import Redis

from kozel_api.refusal import not_found
from kozel_lobby.storage.guard import calling_redis


class BotName:
    def __init__(self, redis: Redis, bot_id: str) -> None:
        """Takes the bot's id, which is empty on a site with no token or a malformed one."""
        self._redis = redis
        self._key = bot_id and f"kozel:lobby:telegram:name:{bot_id}"

    async def get(self) -> str:
        """Returns the name, which is empty unless Telegram has accepted the token. Raises UNAVAILABLE."""
        if not self._key:
            return ""
        with calling_redis():
            name = await self._redis.get(self._key)
        return name.decode() if isinstance(name, bytes) else ""

    async def set(self, name: str) -> None:
        if self._key:
            with calling_redis():
                await self._redis.set(self._key, name)

    async def address(self) -> str:
        """Returns the bot's address, to which a query is added. Raises NOT_FOUND or UNAVAILABLE."""
        if name := await self.get():
            return f"https://t.me/{name}"
        raise not_found("Telegram bot", reason="telegram_off")
