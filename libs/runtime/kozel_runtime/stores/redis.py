"""Connects to Redis, and runs scripts so that what they have written or read survives a failover."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection
from redis.commands.core import AsyncScript
from redis.exceptions import NoScriptError, RedisError, ResponseError

from kozel_api.refusal import unavailable
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesRedis
from kozel_runtime.stores.redis_primary import (
    TIMEOUT_SECONDS,
    Primary,
    UnsafeSettingsError,
    exchange,
    refresh,
)
from kozel_runtime.stores.redis_replicas import NoReplicaError, ReplicaWait

Argument = str | bytes | int | float


class _ReplicatedRedis(Redis):
    """A client whose scripts wait for replicas."""

    replicas: ReplicaWait


def connect_redis(
    service: Service, settings: UsesRedis, connections: int = 16, *, durable: bool = False
) -> Redis:
    """Returns a client that never retries a command, so that the caller decides what a lost reply means.

    If `durable`, every command fails while Redis's settings would let it lose a write. If they do so from the
    start, the service stops.
    """
    primary = Primary(settings, connections, durable=durable)
    service.on_stop(primary.pool.disconnect)
    if primary.sentinels:
        service.on_stop(primary.sentinels.aclose)
        for sentinel in primary.sentinels.sentinels:
            service.spawn(primary.sentinels.watch(sentinel))
    service.spawn(_watch(service, primary))
    if not primary.replicas.required:
        return Redis(connection_pool=primary.pool)
    redis = _ReplicatedRedis(connection_pool=primary.pool)
    redis.replicas = primary.replicas
    return redis


async def _watch(service: Service, primary: Primary) -> None:
    try:
        await primary.watch()
    except UnsafeSettingsError:
        # The log already says how to mend the settings, and a traceback would only hide that.
        service.failed = True
        service.stop.set()


async def run_script(redis: Redis, script: AsyncScript, *args: Argument, wait: bool = True) -> Any:
    """Runs a script, and returns once all that it wrote or read would survive a failover.

    Without `wait` it returns sooner, but still fails while replicas are known to be lacking. After an error,
    the script may or may not have taken effect.
    """
    pool = redis.connection_pool
    connection = await pool.get_connection()  # type: ignore[no-untyped-call]
    try:
        return await _run(redis, connection, script, args, wait)
    finally:
        await pool.release(connection)


class ScriptConnection:
    """Runs scripts as `run_script` does, on a connection of its own: the pool costs as much as the call."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._connection: AbstractConnection | None = None
        self._lock = asyncio.Lock()

    async def run(self, script: AsyncScript, *args: Argument, wait: bool = True) -> Any:
        async with self._lock, asyncio.timeout(TIMEOUT_SECONDS):
            if self._connection is None:
                # It is never released, and so closes with the pool. The time-out above replaces the socket's.
                self._connection = await self._redis.connection_pool.get_connection()  # type: ignore[no-untyped-call]
                self._connection.socket_timeout = None
            try:
                await refresh(self._connection)
                return await _run(self._redis, self._connection, script, args, wait)
            except BaseException:
                await self._connection.disconnect(nowait=True)
                raise


async def _run(
    redis: Redis, connection: Any, script: AsyncScript, args: Sequence[Argument], wait: bool
) -> Any:
    replicas = redis.replicas if isinstance(redis, _ReplicatedRedis) else None
    if replicas and replicas.has_too_few:
        raise NoReplicaError
    waiting = replicas.commands() if replicas and wait else []
    replies = await exchange(connection, [("EVALSHA", script.sha, 0, *args), *waiting])
    if isinstance(replies[0], NoScriptError):
        replies = await exchange(connection, [("EVAL", script.script, 0, *args), *waiting])
    for reply in replies:
        if isinstance(reply, ResponseError):
            raise reply
    if replicas and wait:
        await replicas.confirm(connection, copies=replies[-1])
    return replies[0]


@contextmanager
def reaching_redis() -> Iterator[None]:
    """Turns any failure of Redis into UNAVAILABLE."""
    try:
        yield
    except (RedisError, OSError) as error:
        # The error's own text may quote the command's arguments.
        raise unavailable(f"Redis ({type(error).__name__})", dependency="redis") from None
