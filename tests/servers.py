"""The servers that tests share. Each starts when it is first asked for."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psycopg
import pytest

from kozel_cli.stack.folder import DataFolder
from kozel_cli.stack.ports import Ports
from kozel_cli.stack.stores import Store
from tests.stack import Stack
from tests.waiting import wait_until


class SharedServers:
    """The servers of the group of tests that is running."""

    def __init__(self, folders: pytest.TempPathFactory) -> None:
        self._folders = folders
        self._running: dict[str, Any] = {}
        self._stopping = ExitStack()

    def get(self, name: str, server_in: Callable[[Path], AbstractContextManager[Any]]) -> Any:
        if name not in self._running:
            self._running[name] = self._stopping.enter_context(server_in(self._folders.mktemp(name)))
        return self._running[name]

    def stack(self, name: str, **settings: Any) -> Stack:
        return self.get(name, lambda folder: Stack(folder, **settings))

    def stop(self) -> None:
        self._running.clear()
        self._stopping.close()


@contextmanager
def running_store(kind: type[Store], path: Path) -> Iterator[Store]:
    """Runs Redis, NATS or PostgreSQL as `kozel up` does, without the rest of the stack."""
    assert Stack.may_launch, "A test that starts a store must use the `servers` fixture"
    folder = DataFolder(path)
    with folder.claimed(), Ports() as ports:
        store = kind(folder, ports.take(), secrets.token_hex())
        store.start()
        try:
            wait_until(store.is_ready, store.name)
            yield store
        finally:
            store.send(store.stop_signal)
            store.process.wait(60)


def create_database(postgres: Store) -> str:
    """Creates an empty database, and returns its URL."""
    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(postgres.url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    return f"{postgres.url.rpartition('/')[0]}/{name}"
