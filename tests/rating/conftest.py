import secrets

import psycopg
import pytest

from kozel_cli.stack.folder import DataFolder
from kozel_cli.stack.ports import Ports
from kozel_cli.stack.postgres import Postgres
from tests.rating.replica import running_replica
from tests.stack import wait_until


@pytest.fixture(scope="package")
def postgres(tmp_path_factory):
    """The stack's PostgreSQL, without the rest of the stack."""
    folder = DataFolder(tmp_path_factory.mktemp("rating"))
    with folder.claimed(), Ports() as ports:
        server = Postgres(folder, ports.take(), secrets.token_hex())
        server.start()
        try:
            wait_until(server.is_ready, "PostgreSQL")
            yield server
        finally:
            server.send(server.stop_signal)
            server.process.wait(60)


@pytest.fixture
def empty_database(postgres):
    with psycopg.connect(postgres.url, autocommit=True) as db:
        db.execute("DROP SCHEMA IF EXISTS rating CASCADE")
    return postgres.url


@pytest.fixture
async def rating(empty_database):
    async with running_replica(empty_database) as replica:
        yield replica
