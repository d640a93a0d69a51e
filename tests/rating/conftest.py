import psycopg
import pytest

from kozel_cli.stack.stores import Nats
from tests.rating.replica import running_replica
from tests.rating.reviewing import ScriptedBot, running_reviews
from tests.servers import create_database, running_store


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


@pytest.fixture(scope="module")
def nats_url(servers):
    return servers.get("nats", lambda folder: running_store(Nats, folder)).url


@pytest.fixture
async def reviews(rating, nats_url):
    async with running_reviews(rating, nats_url) as running:
        yield running


@pytest.fixture
async def bot(reviews):
    scripted = ScriptedBot(reviews.nats.client)
    await scripted.subscribe()
    yield scripted
    await scripted.tasks.cancel()
