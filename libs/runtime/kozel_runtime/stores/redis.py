"""The connection to Redis."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from kozel_api.refusal import unavailable
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesRedis

_TIMEOUT_SECONDS = 3


def connect_redis(service: Service, settings: UsesRedis, connections: int = 16) -> Redis:
    """Returns a client that never retries a command, so that the caller decides what a lost reply means."""
    tls: dict[str, Any] = {"ssl_ca_certs": str(settings.redis_ca_file)} if settings.redis_ca_file else {}
    pool = BlockingConnectionPool.from_url(
        settings.redis_url.get_secret_value(),
        max_connections=connections,
        timeout=_TIMEOUT_SECONDS,
        socket_timeout=_TIMEOUT_SECONDS,
        socket_connect_timeout=_TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
        **tls,
    )
    service.on_stop(pool.disconnect)
    return Redis(connection_pool=pool)


@contextmanager
def reaching_redis() -> Iterator[None]:
    """Turns any failure of Redis into UNAVAILABLE."""
    try:
        yield
    except (RedisError, OSError) as error:
        # The error's own text may quote the command's arguments.
        raise unavailable(f"Redis ({type(error).__name__})") from None
