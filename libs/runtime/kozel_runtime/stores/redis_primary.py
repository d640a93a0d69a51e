"""Keeps a client's connections on Redis's primary, and off a node that is demoted, silent or unsafe."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from prometheus_client import Gauge
from redis.asyncio import BlockingConnectionPool, ConnectionPool
from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import (
    SentinelConnectionPool,
    SentinelManagedConnection,
    SentinelManagedSSLConnection,
)
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, ReadOnlyError, RedisError, ResponseError
from redis.exceptions import TimeoutError as RedisTimeoutError

from kozel_runtime.logs import log
from kozel_runtime.redis_durability import ASKED, durability_problems
from kozel_runtime.redis_url import parse_sentinel_url
from kozel_runtime.settings import UsesRedis
from kozel_runtime.stores.redis_replicas import Command, ReplicaWait
from kozel_runtime.stores.redis_sentinel import Sentinels

TIMEOUT_SECONDS = 3
_CONNECT_SECONDS = 2
_CHECK_SECONDS = 1
_RECHECK_SECONDS = 0.1

REPLICAS = Gauge("kozel_redis_replicas", "Redis's replicas: known, in step, and required.", ["state"])
SENTINELS = Gauge("kozel_redis_sentinels", "Sentinels: listed, and answering.", ["state"])
UNSAFE = Gauge("kozel_redis_unsafe", "Whether Redis is refused for settings that can lose a move.")


class NotPrimaryError(RedisError):
    """The node is a replica, or the Sentinels have named another."""


class UnsafeSettingsError(RedisError):
    """The node could lose a write that it has acknowledged."""


class _CheckedConnection(AbstractConnection):
    """A mixin for any kind of connection, which checks the node on connecting and notices its demotion."""

    def __init__(self, *, primary: "Primary", **options: Any) -> None:
        super().__init__(**options)
        self._primary = primary
        primary.connections.add(self)

    async def on_connect_check_health(self, check_health: bool = True) -> None:
        await super().on_connect_check_health(check_health)
        await self._primary.check_node(self)

    async def read_response(self, *args: Any, **options: Any) -> Any:
        try:
            return await super().read_response(*args, **options)
        except ReadOnlyError:
            self._primary.abort_connections()
            raise

    def abort(self) -> None:
        """Breaks the connection as the network might, so that a call waiting on it fails at once."""
        if self._writer:
            self._writer.transport.abort()


class _BlockingSentinelPool(SentinelConnectionPool, BlockingConnectionPool):  # type: ignore[misc]
    """Queues for a connection, where Sentinel's own pool would raise."""


class Primary:
    """The pool of connections to the primary. If `durable`, it refuses one that can lose a write."""

    def __init__(self, settings: UsesRedis, size: int, *, durable: bool) -> None:
        self.connections: WeakSet[_CheckedConnection] = WeakSet()
        self.sentinels: Sentinels | None = None
        self._vouched: Collection[str] | None = settings.redis_vouch if durable else None
        self._logged_problem = ""
        self._has_accepted = False
        self.pool = self._make_pool(settings, size)
        required = settings.redis_replicas
        self.replicas = ReplicaWait(
            int(bool(self.sentinels)) if required is None else required, self.sentinels
        )

    def abort_connections(self) -> None:
        """Breaks every connection. Each finds the primary afresh when it is next used."""
        self.replicas.in_step = None
        for connection in self.connections:
            connection.abort()

    async def check_node(self, connection: Any) -> None:
        """Raises unless the connection leads to a primary that we may use."""
        # Unlike INFO and ROLE, HELLO is open to every user.
        commands: list[Command] = [("HELLO",)]
        if self._vouched is not None:
            commands.append(("CONFIG", "GET", *ASKED))
        hello, *config = map(_fields, await exchange(connection, commands))
        named = self.sentinels and self.sentinels.latest
        if named and named.primary != (connection.host, connection.port):
            raise NotPrimaryError
        if hello.get("role") == "replica":
            self._log_problem("it is a replica: KOZEL_REDIS_URL must lead to the primary")
            raise NotPrimaryError
        if hello.get("mode") == "sentinel":
            self._log_problem("it is a Sentinel: KOZEL_REDIS_URL must then begin redis+sentinel://")
            raise NotPrimaryError
        if self._vouched is not None:
            problems = durability_problems(config[0], self._vouched)
            UNSAFE.set(bool(problems))
            if problems:
                self._log_problem(f"it could lose moves: {'; '.join(problems)}")
                raise UnsafeSettingsError
        self._has_accepted = True

    async def watch(self) -> None:
        """Checks the node every second: a subscriber or a reader gets no error from a demoted one.

        Raises UnsafeSettingsError if the first primary that it meets is unsafe.
        """
        connection = self.pool.make_connection()  # type: ignore[no-untyped-call]
        try:
            while True:
                has_enough_replicas = await self._check(connection)
                self._update_metrics()
                await asyncio.sleep(_CHECK_SECONDS if has_enough_replicas else _RECHECK_SECONDS)
        finally:
            await connection.disconnect(nowait=True)

    async def _check(self, connection: AbstractConnection) -> bool:
        """Checks the node once. Returns false while replicas are lacking, so that the next check is soon."""
        try:
            await refresh(connection)
            await self.check_node(connection)
            if self.replicas.required:
                await self._count_replicas(connection)
            self._logged_problem = ""
        except AuthenticationError:
            self._log_problem("it refuses the user or password in KOZEL_REDIS_URL")
        except UnsafeSettingsError:
            if not self._has_accepted:
                raise
            self.abort_connections()
        except (NotPrimaryError, RedisTimeoutError):
            self.abort_connections()
        except (RedisError, OSError):
            # Every other connection will find out for itself.
            self.replicas.in_step = None
        return not self.replicas.has_too_few

    async def _count_replicas(self, connection: AbstractConnection) -> None:
        replies = await exchange(connection, self.replicas.probe())
        if error := next((reply for reply in replies if isinstance(reply, ResponseError)), None):
            self._log_problem(f"it does not let us wait for a replica: {error}")
            raise error
        had_too_few, self.replicas.in_step = self.replicas.has_too_few, replies[-1]
        if self.replicas.has_too_few and not had_too_few:
            log.error(
                "Redis has too few replicas, so matches are paused: bring one back, or lower "
                "KOZEL_REDIS_REPLICAS to play on with fewer copies",
                in_step=self.replicas.in_step,
                required=self.replicas.required,
            )

    def _update_metrics(self) -> None:
        sentinels = self.sentinels
        REPLICAS.labels("required").set(self.replicas.required)
        REPLICAS.labels("in_step").set(self.replicas.in_step or 0)
        REPLICAS.labels("known").set(sentinels.replicas if sentinels else 0)
        SENTINELS.labels("listed").set(len(sentinels.sentinels) if sentinels else 0)
        SENTINELS.labels("answering").set(sentinels.answering if sentinels else 0)

    def _log_problem(self, problem: str) -> None:
        """Logs a problem once, however many connections meet it."""
        if problem != self._logged_problem:
            log.error("cannot use this Redis", reason=problem)
        self._logged_problem = problem

    def _make_pool(self, settings: UsesRedis, size: int) -> ConnectionPool:
        url = settings.redis_url.get_secret_value()
        tls: dict[str, Any] = {"ssl_ca_certs": str(settings.redis_ca_file)} if settings.redis_ca_file else {}
        options: dict[str, Any] = {
            "primary": self,
            "max_connections": size,
            "timeout": TIMEOUT_SECONDS,
            "socket_timeout": TIMEOUT_SECONDS,
            "socket_connect_timeout": _CONNECT_SECONDS,
            "retry": Retry(NoBackoff(), 0),
            **tls,
        }
        if not (found := parse_sentinel_url(url)):
            options |= parse_url(url)
            kind = options.pop("connection_class", Connection)
            return BlockingConnectionPool(connection_class=_checked(kind), **options)
        password = settings.redis_sentinel_password
        self.sentinels = Sentinels(
            found,
            self.abort_connections,
            password=password and password.get_secret_value(),
            ssl=found.tls,
            **tls,
        )
        return _BlockingSentinelPool(  # type: ignore[no-untyped-call]
            found.service,
            self.sentinels,
            connection_class=_checked(
                SentinelManagedSSLConnection if found.tls else SentinelManagedConnection
            ),
            db=found.db,
            username=found.username,
            password=found.password,
            **options,
        )


async def refresh(connection: AbstractConnection) -> None:
    """Makes sure that a connection kept outside the pool is open: it may have been closed while idle."""
    is_stale = True
    with suppress(RedisError):
        is_stale = not connection.is_connected or await connection.can_read()
    if is_stale:
        await connection.disconnect(nowait=True)
        await connection.connect()  # type: ignore[no-untyped-call]


async def exchange(connection: AbstractConnection, commands: Sequence[Command]) -> list[Any]:
    """Sends the commands in one round trip. An error that Redis answers stands in its reply's place."""
    await connection.send_packed_command(connection.pack_commands(commands), check_health=False)
    replies = []
    for _ in commands:
        try:
            replies.append(await connection.read_response())
        except ResponseError as error:
            replies.append(error)
    return replies


def _checked(kind: type[AbstractConnection]) -> type[AbstractConnection]:
    return type(kind.__name__, (_CheckedConnection, kind), {})


def _fields(reply: Any) -> dict[str, str]:
    """Reads a map, which RESP2 sends as a flat list. A command that is refused shows nothing."""
    if isinstance(reply, ResponseError):
        return {}
    pairs = reply.items() if isinstance(reply, dict) else zip(reply[::2], reply[1::2], strict=True)
    return {name.decode(): value.decode() for name, value in pairs if isinstance(value, bytes)}
