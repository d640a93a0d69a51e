"""These tests kill the server's processes, so they have a stack of their own."""

from collections.abc import Iterator

import pytest
from playwright.async_api import expect

from tests.browser.courtyard import Courtyard, all_do, leader_first
from tests.browser.person import Person
from tests.stack import Stack

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(scope="module")
def stack(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Stack]:
    with Stack(tmp_path_factory.mktemp("outages")) as own:
        yield own


async def two_at_a_table(courtyard: Courtyard) -> list[Person]:
    people = await leader_first(await courtyard.table_of(2, "two"))
    for person in people:
        person.foreseen += [
            "WebSocket connection",
            "ERR_CONNECTION",
            "ERR_INTERNET_DISCONNECTED",
            "status of 503",
        ]
    return people


async def lead_is_played_once(people: list[Person]) -> None:
    await all_do(people, lambda person: expect(person.page.locator(".laid.latest")).to_have_count(1))
    await all_do(people, lambda person: expect(person.page.locator(".notice, .refusal")).to_have_count(0))
    await expect(people[0].page.locator(".hand button")).to_have_count(6)


async def test_a_move_made_while_the_gateway_is_dead_arrives_when_it_is_back(courtyard, stack):
    leader, other = people = await two_at_a_table(courtyard)
    tiles = other.page.locator(".hand button")
    before = await other.hand()
    await tiles.nth(0).drag_to(tiles.nth(3))
    await tiles.nth(5).click()
    arranged = [*before[1:4], before[0], *before[4:]]

    with stack.down("gateway-0"):
        await leader.sees("Reconnecting")
        await leader.move()
        await expect(leader.page.locator(".laid.pending")).to_have_count(1)
        await leader.screenshot("reconnecting-360")
    await lead_is_played_once(people)

    assert (await other.hand())[:7] == arranged
    await expect(other.page.locator(".hand [aria-pressed=true]")).to_have_attribute("value", arranged[5])
    await other.page.reload()
    assert (await other.hand())[:7] == arranged


async def test_a_move_survives_the_table_being_loaded_anew(courtyard, stack):
    leader, _ = people = await two_at_a_table(courtyard)
    with stack.down("table-0"):
        await leader.sees("The table is paused on our side.")
        await leader.move()
    await lead_is_played_once(people)


async def test_a_reload_needs_no_lobby(courtyard, stack):
    leader, _ = people = await two_at_a_table(courtyard)
    hand = await leader.hand()
    with stack.down("lobby-0"):
        await leader.page.reload()
        assert await leader.hand() == hand
        await leader.move()
        await lead_is_played_once(people)

        await leader.page.get_by_role("link", name="To the first page").click()
        await leader.sees("The server cannot be reached just now.")
    await leader.sees(f"Playing as {leader.name}")
