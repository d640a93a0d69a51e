"""A service's own schema in PostgreSQL."""

import asyncio
import math
import time
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import certifi
import psycopg
from alembic.config import Config
from alembic.runtime.environment import EnvironmentContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, event, exc, func, make_url, select, text
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry
from sqlalchemy.schema import CreateSchema

from kozel_api.refusal import RefusedError, unavailable
from kozel_runtime.logs import log
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesPostgres

_UNREACHABLE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)
_CONNECTIONS = 8
_WAIT_SECONDS = 4
_RESTED_SECONDS = 0.5
# Past this, a caller would have given up before its turn, and the work would be done for nobody.
_MOST_WAITING = 200


class Database:
    """The schema is named for the service. Until it is migrated, the database counts as unreachable."""

    def __init__(self, service: Service, settings: UsesPostgres, migrations: Path) -> None:
        url = make_url(settings.postgres_url.get_secret_value()).set(drivername="postgresql+psycopg")
        authorities = settings.postgres_ca_file
        if (
            authorities is None
            and url.query.get("sslmode") == "verify-full"
            and "sslrootcert" not in url.query
        ):
            # libpq would look only in the home folder.
            authorities = Path(certifi.where())
        if authorities:
            url = url.update_query_dict({"sslrootcert": str(authorities)})
        self._engine = create_async_engine(
            url,
            pool_size=_CONNECTIONS,
            max_overflow=0,
            hide_parameters=True,
            # A frozen replica must not keep rows locked for the others.
            connect_args={"connect_timeout": 3, "options": "-c idle_in_transaction_session_timeout=10s"},
        )
        _ping_when_rested(self._engine.sync_engine)
        # The pool lets newcomers pass those who wait, so in a rush a few would wait until they were refused.
        self._turns = asyncio.Semaphore(_CONNECTIONS)
        self._waiting = 0
        self._migrated = False
        service.on_stop(self._engine.dispose)
        service.spawn(self._migrate_when_reachable(service.name, migrations))
        service.health.needs("postgres", self._is_ready)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        await self._wait_for_turn()
        try:
            async with self._engine.begin() as connection:
                yield connection
        except exc.SQLAlchemyError as error:
            if isinstance(error, _UNREACHABLE) or getattr(error, "connection_invalidated", False):
                raise unavailable("PostgreSQL") from None
            raise
        finally:
            self._turns.release()

    async def _wait_for_turn(self) -> None:
        if not self._migrated or self._waiting >= _MOST_WAITING:
            raise unavailable("PostgreSQL")
        self._waiting += 1
        try:
            async with asyncio.timeout(_WAIT_SECONDS):
                await self._turns.acquire()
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
        told = False
        while not self._migrated:
            try:
                async with self._engine.begin() as connection:
                    await connection.run_sync(migrate, schema, migrations)
                self._migrated = True
            except _UNREACHABLE as error:
                if not told:
                    log.warning("waiting for PostgreSQL", reason=str(getattr(error, "orig", error)))
                told = True
                await asyncio.sleep(0.3)


def _ping_when_rested(engine: Engine) -> None:
    """As `pool_pre_ping`, but not for a connection that has only just worked: that is a round trip in six."""

    @event.listens_for(engine, "checkin")
    def note_time(_connection: object, entry: ConnectionPoolEntry) -> None:
        entry.info["used_at"] = time.monotonic()

    @event.listens_for(engine, "checkout")
    def ping(connection: DBAPIConnection, entry: ConnectionPoolEntry, _proxy: object) -> None:
        if time.monotonic() - entry.info.pop("used_at", math.inf) > _RESTED_SECONDS:
            try:
                engine.dialect.do_ping(connection)
            except psycopg.Error:
                raise exc.InvalidatePoolError from None


def migrate(connection: Connection, schema: str, migrations: Path) -> None:
    """Replicas take turns. A schema newer than this code is left as it is: migrations only add."""
    connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(f"kozel/{schema}".encode()))))
    # While a migration waits for a table, every query waits behind it. Better to give up and come again.
    connection.execute(text("SET LOCAL lock_timeout = '1s'"))
    connection.execute(CreateSchema(schema, if_not_exists=True))
    scripts = ScriptDirectory(migrations, version_locations=[migrations])
    known = {script.revision for script in scripts.walk_revisions()}

    def steps(current: tuple[str, ...], _context: object) -> list[object]:
        return (
            list(scripts._upgrade_revs("head", current[0] if current else "base"))
            if set(current) <= known
            else []
        )

    with EnvironmentContext(Config(), scripts, fn=steps) as environment:
        environment.configure(connection, version_table_schema=schema)
        environment.run_migrations()
