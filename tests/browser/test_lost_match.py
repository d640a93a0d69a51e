import pytest
from redis import Redis

from tests.browser.harness import all_do
from tests.community.users import sql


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


async def test_a_result_that_only_the_lobby_has_is_not_waited_for_in_silence(harness, stack):
    one, other = people = await harness.table_of(2)
    table_id = one.page.url.rpartition("/")[2]
    sql(stack, "UPDATE lobby.tables SET state = 4 WHERE id = :id", id=table_id)
    with Redis.from_url(stack.redis_url) as redis:
        redis.flushall()
    await other.page.reload()
    await all_do(people, lambda person: person.sees("We have no record of how this match ended."))
    await one.screenshots("no-record")
    await all_do(people, lambda person: person.button("Play again").click())
    await all_do(people, lambda person: person.first_of(".table"))
