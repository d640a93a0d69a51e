"""Dumping and loading the data folder's PostgreSQL, with its own tools."""

import os
import signal
import subprocess
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psycopg

from kozel_cli.backup.archive import CHUNK_BYTES
from kozel_cli.programs import find
from kozel_cli.programs.catalogue import postgres_of, postgres_tools_of
from kozel_cli.programs.process import NOBODY, spawn
from kozel_cli.stack import logs
from kozel_cli.stack.messages import StackError, user_name
from kozel_cli.stack.postgres import Postgres

_START_SECONDS = 120


def check_owner(path: Path) -> None:
    """Raises StackError if our files, or a server of ours, would lock the folder's owner out."""
    owner = path.stat().st_uid
    if owner != os.geteuid() and (os.geteuid(), owner) != (0, NOBODY):
        user = user_name(owner)
        raise StackError(f"{path} belongs to another user. Run this as that user: sudo -u '{user}' kozel ...")


@contextmanager
def serving(postgres: Postgres) -> Iterator[None]:
    """Runs the server of a folder that no `kozel up` is using."""
    postgres.start()
    process = postgres.process
    assert process
    try:
        deadline = time.monotonic() + _START_SECONDS
        while not postgres.is_ready():
            if process.poll() is not None or time.monotonic() > deadline:
                raise StackError(f"PostgreSQL did not start:\n{logs.tail(postgres.log, 5)}")
            time.sleep(0.02)
        yield
    finally:
        process.send_signal(postgres.stop_signal)
        process.wait()


def tool(name: str, major: int) -> Path:
    beside_server = find(postgres_of(major)).resolve().with_name(name)
    return beside_server if beside_server.exists() else find(postgres_tools_of(major)).with_name(name)


def site_of(url: str) -> str:
    """Returns when the first player came, or "" if none has. A restore keeps this, and a loss changes it."""
    try:
        with psycopg.connect(url, connect_timeout=30) as connection:
            [(first,)] = connection.execute("SELECT extract(epoch FROM min(created_at)) FROM lobby.players")
    except psycopg.errors.UndefinedTable:
        return ""
    return str(first or "")


def dump(pg_dump: Path, url: str, snapshot: str) -> Generator[bytes, None, None]:
    flags = ["--format=custom", f"--snapshot={snapshot}", "--lock-wait-timeout=60s"]
    with _running(pg_dump, flags, url, stdout=subprocess.PIPE) as process:
        while process.stdout and (chunk := process.stdout.read(CHUNK_BYTES)):
            yield chunk


def load(pg_restore: Path, url: str, chunks: Iterable[bytes]) -> None:
    flags = ["--single-transaction", "--no-owner", "--no-privileges"]
    reader, writer = os.pipe()
    with _running(pg_restore, flags, url, stdin=reader):
        os.close(reader)
        # If it has stopped reading, its own words say why.
        with suppress(BrokenPipeError), os.fdopen(writer, "wb") as pipe:
            pipe.writelines(chunks)


@contextmanager
def _running(program: Path, flags: list[str], url: str, **streams: Any) -> Iterator[subprocess.Popen[bytes]]:
    # Anyone can read a command line, so the password goes in the environment.
    password = urlsplit(url).password or ""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    environment |= {"PGPASSWORD": password, "PGCONNECT_TIMEOUT": "30", "LC_ALL": "C"}
    command = [str(program), *flags, f"--dbname={url.replace(f':{password}@', '@')}"]
    # In memory, since the trouble may be a full disk.
    with os.fdopen(os.memfd_create("errors"), "w+b") as errors:
        with spawn(command, env=environment, stderr=errors, **streams) as process:
            try:
                yield process
            except BaseException:
                process.send_signal(signal.SIGKILL)
                raise
        if process.returncode != 0:
            errors.seek(0)
            raise StackError(f"{program.name} failed: {errors.read(2000).decode(errors='replace').strip()}")
