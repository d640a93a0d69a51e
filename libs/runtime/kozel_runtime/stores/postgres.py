"""A service's own schema in PostgreSQL."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from typing import cast
from weakref import WeakSet

import psycopg
from psycopg.errors import IdleInTransactionSessionTimeout, InsufficientPrivilege, ReadOnlySqlTransaction
from psycopg.pq import TransactionStatus
from sqlalchemy import NullPool, exc
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from kozel_api.refusal import RefusedError, overloaded, unavailable
from kozel_runtime.logs import log
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesPostgres
from kozel_runtime.stores.migrations import migrate
from kozel_runtime.stores.postgres_connection import STATEMENT_SECONDS, Connection
from kozel_runtime.stores.postgres_hosts import PrimaryFinder, UnwritableError, check_writable, hosts_of
from kozel_runtime.stores.statements import driver_of, run_command

_FAILURES = (psycopg.Error, exc.DBAPIError)
_TRANSIENT = (
    psycopg.OperationalError,
    psycopg.InterfaceError,
    ReadOnlySqlTransaction,
    IdleInTransactionSessionTimeout,
)
_CONNECTIONS = 8
_WAIT_SECONDS = 4
_PING, _PING_AFTER_IDLE_SECONDS = b"SELECT 1", 0.5
# The time-out of a ping, a BEGIN or a ROLLBACK, which a server that is alive answers at once.
_PROMPT_SECONDS = 1
# Our time-out is longer than the server's by this much, since the server's leaves the connection usable.
_MARGIN_SECONDS = 1
_MAX_PAUSE_SECONDS = 30
_MIGRATION_SECONDS = 3600
# Gateways queue their own calls and send 64 at a time, so this is only reached behind many of them.
_MAX_WAITING = 1000
_RETRY_SECONDS = 2
_WARN_EVERY_SECONDS = 30
# A long statement would keep its locks after we have hung up. A server on Windows cannot check for that.
_CANCEL_ON_DISCONNECT = """
    SELECT set_config('client_connection_check_interval', '250ms', true)
    WHERE version() !~* 'windows|visual|mingw'
"""


class Database:
    """A pool of connections to the service's schema, which counts as unreachable until it is migrated."""

    def __init__(self, service: Service, settings: UsesPostgres, migrations: Path) -> None:
        try:
            hosts = hosts_of(settings.postgres_url.get_secret_value(), settings.postgres_ca_file)
        except ValueError as error:
            raise SystemExit(str(error)) from None
        self._finder = PrimaryFinder(hosts)
        self._engine = create_async_engine(
            "postgresql+psycopg://",
            async_creator=self._connect,
            # Taking a connection from SQLAlchemy's pool costs more than a statement, so they are kept here.
            poolclass=NullPool,
            hide_parameters=True,
            use_native_hstore=False,
        )
        # A commit that has written nothing does not wait for the standby. Locking a row is a write, and the
        # standby cannot have it without all that came before.
        self._replicated_commit = f"""
            SET LOCAL synchronous_commit = on;
            SELECT FROM {service.name}.alembic_version
            WHERE pg_current_xact_id_if_assigned() IS NULL FOR KEY SHARE;
            COMMIT
        """.encode()
        self._open: WeakSet[Connection] = WeakSet()
        # The idle connections, each with the time of its last use. The latest is last.
        self._idle: list[tuple[AsyncConnection, float]] = []
        self._slots = asyncio.Semaphore(_CONNECTIONS)
        self._waiting = 0
        self._migrated = False
        self._warned_at: dict[type, float] = {}
        service.on_stop(self._drop_idle)
        service.spawn(self._migrate_when_reachable(service.name, migrations))
        service.health.needs("postgres", self._is_ready)

    def transaction(
        self, *, seconds: float = STATEMENT_SECONDS, replicated: bool = False
    ) -> AbstractAsyncContextManager[AsyncConnection]:
        """Opens a transaction, in which each statement may take so many seconds.

        Raises UNAVAILABLE if PostgreSQL is unreachable, late or read-only, or too many are waiting. If that
        happens at the commit, the transaction may have committed.

        With `replicated`, it ends only when the synchronous standby has all that it has read, too. That is
        for a caller who may find its work done by an earlier try, and then lets another copy be deleted.
        """
        return self._borrow(seconds, _begin(seconds), self._replicated_commit if replicated else b"COMMIT")

    def connection(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """Lends a connection on which each statement commits by itself, which saves two round trips."""
        return self._borrow(STATEMENT_SECONDS, None, None)

    @asynccontextmanager
    async def _borrow(
        self, seconds: float, begin: bytes | None, commit: bytes | None
    ) -> AsyncIterator[AsyncConnection]:
        await self._acquire_slot()
        try:
            db = await self._working_connection(begin, seconds)
            try:
                yield db
                if commit:
                    await run_command(db, commit)
            finally:
                await self._give_back(db)
        except _FAILURES as error:
            cause = _cause_of(error)
            if not isinstance(cause, _TRANSIENT) and not getattr(error, "connection_invalidated", False):
                raise
            if isinstance(cause, ReadOnlySqlTransaction | UnwritableError):
                await self._drop_idle()
            self._warn("PostgreSQL is unavailable", cause)
            raise unavailable("PostgreSQL", dependency="postgres") from None
        finally:
            self._slots.release()

    async def _working_connection(self, begin: bytes | None, seconds: float) -> AsyncConnection:
        """Returns a connection, passing over any that has been closed or gone silent while it was idle."""
        if self._idle:
            db, used_at = self._idle.pop()
            is_fresh = time.monotonic() - used_at < _PING_AFTER_IDLE_SECONDS
            if not begin and is_fresh and not _driver_of(db).is_aborted:
                _driver_of(db).seconds = seconds + _MARGIN_SECONDS
                return db
            try:
                return await _first_command(db, begin or _PING, _PROMPT_SECONDS, seconds)
            except _FAILURES:
                # The others lead to the same server, and each would cost another wait.
                await self._drop_idle()
        db = await (await self._engine.connect()).execution_options(isolation_level="AUTOCOMMIT")
        return await _first_command(db, begin or _PING, STATEMENT_SECONDS, seconds)

    async def _connect(self) -> Connection:
        connection = await self._finder.connect()
        # After a failover, nobody need wait out a deadline on the old primary.
        for other in self._open:
            if other.server_started_at != connection.server_started_at:
                other.abort()
        self._open.add(connection)
        return connection

    async def _give_back(self, db: AsyncConnection) -> None:
        """Rolls back what is not committed, and keeps the connection if it still works."""
        try:
            if _status_of(db) in (TransactionStatus.INTRANS, TransactionStatus.INERROR):
                _driver_of(db).seconds = _PROMPT_SECONDS
                with suppress(*_FAILURES):
                    await run_command(db, b"ROLLBACK")
        finally:
            if _status_of(db) == TransactionStatus.IDLE:
                self._idle.append((db, time.monotonic()))
            else:
                await _discard(db)

    async def _drop_idle(self) -> None:
        while self._idle:
            await _discard(self._idle.pop()[0])

    async def _acquire_slot(self) -> None:
        if not self._migrated:
            raise unavailable("PostgreSQL", dependency="postgres")
        if not self._slots.locked():
            await self._slots.acquire()
            return
        if self._waiting >= _MAX_WAITING:
            raise overloaded(_RETRY_SECONDS)
        self._waiting += 1
        try:
            async with asyncio.timeout(_WAIT_SECONDS):
                await self._slots.acquire()
        except TimeoutError:
            raise overloaded(_RETRY_SECONDS) from None
        finally:
            self._waiting -= 1

    async def _is_ready(self) -> bool:
        try:
            async with asyncio.timeout(2), self.connection() as db:
                await check_writable(_driver_of(db))
        except (RefusedError, TimeoutError):
            return False
        return True

    async def _migrate_when_reachable(self, schema: str, migrations: Path) -> None:
        while not self._migrated:
            try:
                db = await self._working_connection(_begin(_MIGRATION_SECONDS), _MIGRATION_SECONDS)
                try:
                    await db.run_sync(migrate, schema, migrations)
                    await run_command(db, b"COMMIT")
                finally:
                    await _discard(db)
                self._migrated = True
            except _FAILURES as error:
                cause = _cause_of(error)
                if isinstance(cause, InsufficientPrivilege):
                    advice = f"the role must own the schema {schema}, or have the right to create it"
                    self._warn(f"waiting for PostgreSQL: {advice}", cause)
                elif isinstance(cause, _TRANSIENT):
                    self._warn("waiting for PostgreSQL", cause)
                else:
                    raise
                await asyncio.sleep(0.3)

    def _warn(self, message: str, cause: BaseException) -> None:
        """Logs each kind of failure now and then. The server's details are left out: they may quote a row."""
        now, last = time.monotonic(), self._warned_at.get(type(cause))
        if last is None or now - last >= _WARN_EVERY_SECONDS:
            self._warned_at[type(cause)] = now
            log.warning(message, reason=str(cause).partition("\n")[0])


@cache
def _begin(seconds: float) -> bytes:
    """Returns the SQL that begins a transaction and sets its time-outs.

    Each transaction sets them, since a pooler takes no start-up options and shares sessions. The idle
    time-out frees the locks of a replica that has frozen or vanished.
    """
    return f"""
        BEGIN;
        SET LOCAL statement_timeout = '{seconds}s';
        SET LOCAL idle_in_transaction_session_timeout = '{min(seconds, _MAX_PAUSE_SECONDS)}s';
        {_CANCEL_ON_DISCONNECT if seconds > STATEMENT_SECONDS else ""}
    """.encode()


async def _first_command(
    db: AsyncConnection, command: bytes, seconds: float, statement_seconds: float
) -> AsyncConnection:
    """Begins a transaction, or pings. It closes the connection if that fails."""
    driver = _driver_of(db)
    try:
        driver.seconds = seconds
        await run_command(db, command)
        if driver.is_aborted:
            raise psycopg.OperationalError("the answer came as the connection was given up")
    except BaseException:
        await _discard(db)
        raise
    driver.seconds = statement_seconds + _MARGIN_SECONDS
    return db


def _cause_of(error: BaseException) -> BaseException:
    return getattr(error, "orig", None) or error


def _driver_of(db: AsyncConnection) -> Connection:
    return cast(Connection, driver_of(db))


def _status_of(db: AsyncConnection) -> int:
    if db.invalidated or _driver_of(db).is_aborted:
        return TransactionStatus.UNKNOWN
    return driver_of(db).pgconn.transaction_status


async def _discard(db: AsyncConnection) -> None:
    await db.invalidate()
    await db.close()
