"""Notices tell gateways what has changed. They pass between lobby replicas through Redis."""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress

from redis.asyncio import Redis

from kozel.internal.v1.lobby_pb2 import StreamNoticesResponse as Notice
from kozel_api.refusal import RefusedError
from kozel_lobby.storage.guard import check_outside_transaction
from kozel_runtime.contracts.credentials import TICKET_SECONDS
from kozel_runtime.stores.redis import reaching_redis, run_script
from kozel_runtime.tasks import BackgroundTasks

__all__ = ["CHANNEL", "MAX_REVOKED", "REVOKED_KEY", "Notice", "Notices"]

CHANNEL = "kozel:lobby:notices"
# A sorted set of sessions by when they ended. Each stays for as long as its tickets can be valid.
REVOKED_KEY = "kozel:lobby:revoked"
MAX_REVOKED = 100_000
_PAUSE_SECONDS = 0.05
_TABLE_FIELDS = {"tables", "changed_table_ids"}
_REVOKE = f"""
local now, notice = ARGV[1], ARGV[2]
for i = 3, #ARGV do redis.call('ZADD', '{REVOKED_KEY}', now, ARGV[i]) end
redis.call('ZREMRANGEBYSCORE', '{REVOKED_KEY}', 0, now - {TICKET_SECONDS})
redis.call('ZREMRANGEBYRANK', '{REVOKED_KEY}', 0, {-MAX_REVOKED - 1})
redis.call('EXPIRE', '{REVOKED_KEY}', {TICKET_SECONDS})
redis.call('PUBLISH', '{CHANNEL}', notice)
"""


class Notices:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._waiting: list[bytes] = []
        self._background = BackgroundTasks()
        self._is_sending = False

    async def publish(self, notice: Notice) -> None:
        """Publishes the notice unless it is empty. If Redis is unavailable, the notice is dropped.

        Most notices are only about tables. Nobody waits for those, so under load they go out together.
        """
        check_outside_transaction("Redis")
        for ids in (notice.changed_inboxes, notice.changed_pages):
            ids[:] = set(ids)
        if not (parts := {field.name for field, _ in notice.ListFields()}):
            return
        self._waiting.append(notice.SerializeToString())
        if parts != _TABLE_FIELDS:
            await self._send_waiting()
        elif not self._is_sending:
            self._is_sending = True
            self._background.start(self._send_with_pauses())

    async def close(self) -> None:
        await self._send_waiting()
        await self._background.cancel()

    async def _send_with_pauses(self) -> None:
        try:
            while self._waiting:
                await self._send_waiting()
                await asyncio.sleep(_PAUSE_SECONDS)
        finally:
            self._is_sending = False

    async def _send_waiting(self) -> None:
        if self._waiting:
            joined, self._waiting = b"".join(self._waiting), []
            # If Redis is down, every stream closes, and each gateway then has its clients fetch again.
            with suppress(RefusedError), reaching_redis():
                await self._redis.publish(CHANNEL, joined)

    async def revoke(self, sessions: Collection[str]) -> None:
        """Tells gateways that the sessions have ended. Raises UNAVAILABLE without Redis or its replica.

        Call it inside the transaction that ends the sessions. If it failed after the commit, a session
        would be ended while its tickets still opened sockets.
        """
        if not sessions:
            return
        notice = Notice(revoked_sessions=sessions).SerializeToString()
        with reaching_redis():
            script = self._redis.register_script(_REVOKE)
            await run_script(self._redis, script, time.time(), notice, *sessions)
