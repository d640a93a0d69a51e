import psycopg
import pytest

from tests.rating.replica import running_replica
from tests.servers import create_database


@pytest.fixture(scope="module")
def postgres_url(postgres):
    return create_database(postgres)


@pytest.fixture
def empty_database(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as db:
        db.execute("DROP SCHEMA IF EXISTS rating CASCADE")
    return postgres_url


@pytest.fixture
async def rating(empty_database):
    async with running_replica(empty_database) as replica:
        yield replica
