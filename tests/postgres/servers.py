"""What stands between a service and PostgreSQL, or beside it: a network, PgBouncer and a standby."""

import asyncio
import secrets
import shutil
import subprocess
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from kozel_cli.programs import find
from kozel_cli.programs.process import spawn
from kozel_cli.stack.folder import DataFolder
from kozel_cli.stack.ports import LOOPBACK, Ports
from kozel_cli.stack.postgres import Postgres
from kozel_rating.storage.schema import MIGRATIONS
from kozel_runtime.service import Service
from kozel_runtime.settings import UsesPostgres
from kozel_runtime.stores.postgres import Database
from tests.stack import is_listening
from tests.waiting import eventually, wait_until


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as server:
        cursor = server.execute(statement)
        return cursor.fetchall() if cursor.description is not None else None


def through(url, *addresses):
    """Returns the URL with other hosts."""
    parts = urlsplit(url)
    return f"postgresql://{parts.netloc.rpartition('@')[0]}@{','.join(addresses)}{parts.path}"


@asynccontextmanager
async def opened(url, name="rating", migrations=MIGRATIONS, *, wait=True):
    """Yields a service's database, and the check of its readiness."""
    async with AsyncExitStack() as closing:
        service = Service(name, closing)
        database = Database(service, UsesPostgres(secret="s" * 32, postgres_url=url), migrations)

        async def is_ready():
            assert not service.failed
            return not await service.health.missing()

        if wait:
            await eventually(is_ready)
        yield database, is_ready


class Relay:
    """Passes bytes on until it is made silent. Then it takes them, answers nothing and closes nothing."""

    def __init__(self, port):
        self.is_silent = False
        self.address = ""
        self.writers = []
        self._port = port

    async def accept(self, reader, writer):
        self.writers.append(writer)
        if not self.is_silent:
            server_reader, server_writer = await asyncio.open_connection(LOOPBACK, self._port)
            self.writers.append(server_writer)
            await asyncio.gather(self._copy(reader, server_writer), self._copy(server_reader, writer))

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if not self.is_silent:
                    writer.write(data)
        if not self.is_silent:
            writer.close()


@asynccontextmanager
async def relay_to(port):
    relay = Relay(port)
    server = await asyncio.start_server(relay.accept, LOOPBACK, 0)
    relay.address = f"{LOOPBACK}:{server.sockets[0].getsockname()[1]}"
    try:
        yield relay
    finally:
        server.close()
        for writer in relay.writers:
            writer.close()


@contextmanager
def pgbouncer_before(url):
    """Runs PgBouncer in transaction mode, where successive transactions meet different sessions."""
    server = urlsplit(url)
    with tempfile.TemporaryDirectory() as path, Ports() as ports:
        folder, port = Path(path), ports.take()
        # Under root it runs as nobody.
        folder.chmod(0o755)
        (folder / "users").write_text(f'"{server.username}" "{server.password}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={LOOPBACK} port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = {LOOPBACK}\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = {folder}/users\n"
            "pool_mode = transaction\nserver_round_robin = 1\ndefault_pool_size = 3\n"
        )
        command = [find("pgbouncer"), folder / "pgbouncer.ini"]
        with spawn(command, unprivileged=True, stderr=subprocess.DEVNULL) as process:
            try:
                wait_until(lambda: is_listening(port), "PgBouncer")
                yield through(url, f"{LOOPBACK}:{port}")
            finally:
                process.kill()


@contextmanager
def primary_and_standby(path):
    folders, password = [DataFolder(path / name) for name in ("primary", "standby")], secrets.token_hex()
    with folders[0].claimed(), folders[1].claimed(), Ports() as ports:
        primary = Postgres(folders[0], ports.take(), password)
        shutil.copytree(primary.data, folders[1].path / primary.data.name)
        standby = Postgres(folders[1], ports.take(), password)
        (primary.data / "postgresql.auto.conf").write_text("fsync = off\nsynchronous_standby_names = '*'\n")
        (standby.data / "postgresql.auto.conf").write_text(
            f"fsync = off\nprimary_conninfo = '{primary.url}'\n"
        )
        (standby.data / "standby.signal").touch()
        try:
            start(primary)
            start(standby)
            yield primary, standby
        finally:
            stop(standby)
            stop(primary)


def start(server):
    def answers():
        with suppress(psycopg.OperationalError):
            return sql(server.url, "SELECT 1")

    server.start()
    wait_until(answers, server.name)


def stop(server):
    if server.process:
        server.send(server.stop_signal)
        server.process.wait(60)
        server.reap()
