"""Redis and PostgreSQL as they both were at one instant.

Copies from two instants would disagree. With the older Redis, a match that ended in between would be played
again, and one that began would be missing. With the older PostgreSQL, a result could be in neither. One
instant is what a power cut leaves, and the services recover from that by themselves. NATS is not needed: a
result stays in Redis until PostgreSQL has it.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psycopg
import redis

from kozel_cli.backup.archive import CHUNK_BYTES
from kozel_cli.stack.messages import StackError
from kozel_cli.stack.redis_files import MANIFEST, files_in_use

# Redis goes on by itself after this, even if we are killed. It is far shorter than a table replica's lease.
_LONGEST_PAUSE_MS = 100
_TRIES = 30
_STORE_SECONDS = 30


@dataclass(frozen=True)
class Snapshot:
    postgres: str
    """The name under which pg_dump can read that instant."""
    redis: dict[Path, Iterator[bytes]]


@contextmanager
def snapshot(postgres_url: str, redis_url: str | None, redis_data: Path) -> Iterator[Snapshot]:
    """`redis_url` is None if Redis is not running. Raises StackError."""
    try:
        with ExitStack() as closing:
            database = closing.enter_context(psycopg.connect(postgres_url, connect_timeout=_STORE_SECONDS))
            database.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            live = None
            if redis_url:
                live = closing.enter_context(redis.Redis.from_url(redis_url, socket_timeout=_STORE_SECONDS))
            for _ in range(_TRIES):
                with ExitStack() as files:
                    if taken := _try_snapshot(database, live, redis_data, files):
                        yield taken
                        return
                database.rollback()
                time.sleep(0.5)
    except psycopg.Error as error:
        raise StackError(f"PostgreSQL does not answer: {str(error).splitlines()[0]}") from None
    except redis.RedisError as error:
        raise StackError(f"Redis does not answer: {error}") from None
    raise StackError(f"Redis's files in {redis_data} are incomplete, or the machine is too busy. Try again.")


def _try_snapshot(
    database: psycopg.Connection, live: redis.Redis | None, redis_data: Path, files: ExitStack
) -> Snapshot | None:
    """Returns None if Redis wrote meanwhile: the pause ran out, or it replaced its files."""
    with _writes_paused(live), suppress(FileNotFoundError):
        lengths = _lengths(redis_data)
        # Redis only appends to these, and one that it deletes later stays readable while it is open.
        opened = {path: files.enter_context(path.open("rb")) for path in lengths}
        [(name,)] = database.execute("SELECT pg_export_snapshot()").fetchall()
        if _lengths(redis_data) == lengths:
            return Snapshot(name, {path: _first_bytes(opened[path], lengths[path]) for path in lengths})
    return None


@contextmanager
def _writes_paused(live: redis.Redis | None) -> Iterator[None]:
    if live:
        live.client_pause(_LONGEST_PAUSE_MS, all=False)
    try:
        yield
    finally:
        if live:
            live.client_unpause()


def _lengths(redis_data: Path) -> dict[Path, int]:
    return {path: path.stat().st_size for path in (redis_data / MANIFEST, *files_in_use(redis_data))}


def _first_bytes(file: IO[bytes], length: int) -> Iterator[bytes]:
    while length:
        if not (chunk := file.read(min(length, CHUNK_BYTES))):
            raise StackError(f"{file.name} was cut short while it was being copied. Try again.")
        length -= len(chunk)
        yield chunk
