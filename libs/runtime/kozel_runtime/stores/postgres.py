"""A service's own schema in PostgreSQL."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import certifi
import psycopg
from sqlalchemy import Engine, event, exc, make_url, text
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from kozel_api.refusal import RefusedError, unavailable
from kozel_runtime.logs import log
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesPostgres
from kozel_runtime.stores.migrations import migrate

_UNREACHABLE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)
_CONNECTIONS = 8
_WAIT_SECONDS = 4
_PING_AFTER_IDLE_SECONDS = 0.5
# Past this, a caller would have given up before its turn, and the work would be done for nobody.
_MAX_WAITING = 200


class Database:
    """The schema is named for the service. Until it is migrated, the database counts as unreachable."""

    def __init__(self, service: Service, settings: UsesPostgres, migrations: Path) -> None:
        url = make_url(settings.postgres_url.get_secret_value()).set(drivername="postgresql+psycopg")
        ca_file = settings.postgres_ca_file
        if ca_file is None and url.query.get("sslmode") == "verify-full" and "sslrootcert" not in url.query:
            # libpq would look only in the home folder.
            ca_file = Path(certifi.where())
        if ca_file:
            url = url.update_query_dict({"sslrootcert": str(ca_file)})
        self._engine = create_async_engine(
            url,
            pool_size=_CONNECTIONS,
            max_overflow=0,
            hide_parameters=True,
            # A frozen replica must not keep rows locked for the others.
            connect_args={"connect_timeout": 3, "options": "-c idle_in_transaction_session_timeout=10s"},
        )
        _ping_idle_connections(self._engine.sync_engine)
        # The pool lets newcomers pass those who wait, so in a rush a few would wait until they were refused.
        self._slots = asyncio.Semaphore(_CONNECTIONS)
        self._waiting = 0
        self._migrated = False
        service.on_stop(self._engine.dispose)
        service.spawn(self._migrate_when_reachable(service.name, migrations))
        service.health.needs("postgres", self._is_ready)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Opens a transaction. Raises UNAVAILABLE if PostgreSQL is unreachable or too many are waiting."""
        await self._acquire_slot()
        try:
            async with self._engine.begin() as connection:
                yield connection
        except exc.SQLAlchemyError as error:
            if isinstance(error, _UNREACHABLE) or getattr(error, "connection_invalidated", False):
                raise unavailable("PostgreSQL") from None
            raise
        finally:
            self._slots.release()

    async def _acquire_slot(self) -> None:
        if not self._migrated or self._waiting >= _MAX_WAITING:
            raise unavailable("PostgreSQL")
        self._waiting += 1
        try:
            async with asyncio.timeout(_WAIT_SECONDS):
                await self._slots.acquire()
        except TimeoutError:
            raise unavailable("PostgreSQL") from None
        finally:
            self._waiting -= 1

    async def _is_ready(self) -> bool:
        try:
            async with asyncio.timeout(2), self.transaction() as connection:
                await connection.execute(text("SELECT 1"))
        except (RefusedError, TimeoutError):
            return False
        return True

    async def _migrate_when_reachable(self, schema: str, migrations: Path) -> None:
        has_warned = False
        while not self._migrated:
            try:
                async with self._engine.begin() as connection:
                    await connection.run_sync(migrate, schema, migrations)
                self._migrated = True
            except _UNREACHABLE as error:
                if not has_warned:
                    log.warning("waiting for PostgreSQL", reason=str(getattr(error, "orig", error)))
                has_warned = True
                await asyncio.sleep(0.3)


def _ping_idle_connections(engine: Engine) -> None:
    """Does what `pool_pre_ping` does, but skips a connection just used, which saves a round trip in six."""

    @event.listens_for(engine, "checkin")
    def note_time(_connection: object, entry: ConnectionPoolEntry) -> None:
        entry.info["used_at"] = time.monotonic()

    @event.listens_for(engine, "checkout")
    def ping(connection: DBAPIConnection, entry: ConnectionPoolEntry, _proxy: object) -> None:
        if time.monotonic() - entry.info.pop("used_at", math.inf) > _PING_AFTER_IDLE_SECONDS:
            try:
                engine.dialect.do_ping(connection)
            except psycopg.Error:
                raise exc.InvalidatePoolError from None
