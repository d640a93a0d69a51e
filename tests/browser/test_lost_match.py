import pytest
from redis import Redis

from tests.browser.harness import all_do

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture(scope="module")
def stack(quick_stack):
    return quick_stack


async def test_players_are_told_that_we_lost_their_match_and_play_again(harness, stack):
    people = await harness.table_of(2)
    await all_do(people, lambda person: person.first_of(".table"))
    with Redis.from_url(stack.redis_url) as redis:
        redis.flushall()
    await people[1].page.reload()
    await all_do(people, lambda person: person.sees("Nobody has lost or is penalised"))
    await people[0].screenshots("lost-match")
    await all_do(people, lambda person: person.button("Play again").click())
    await all_do(people, lambda person: person.first_of(".table"))
