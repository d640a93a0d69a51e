import pytest
from redis.asyncio import Redis

from kozel_cli.stack import stores
from tests.servers import running_store


@pytest.fixture(scope="module")
def redis_url(servers):
    return servers.get("redis", lambda folder: running_store(stores.Redis, folder)).url


@pytest.fixture
async def redis(redis_url):
    async with Redis.from_url(redis_url) as client:
        await client.flushdb()
        yield client
