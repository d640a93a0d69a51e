"""These tests kill the server's processes and wait for its timers."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.harness import BrowserHarness, Clock, all_do, leader_first
from tests.browser.person import MY_TURN, Person

# Even at this scale a freeze of 45 s outlasts the 15 s of silence after which a page reconnects.
TIME_SCALE = 0.5


@pytest.fixture(scope="module")
def stack(half_time_stack):
    return half_time_stack


async def two_at_a_table(harness: BrowserHarness) -> list[Person]:
    people = await leader_first(await harness.table_of(2))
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


async def test_a_move_made_while_the_gateway_is_dead_arrives_when_it_is_back(harness, stack):
    leader, other = people = await two_at_a_table(harness)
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


async def test_a_move_survives_the_table_being_loaded_anew(harness, stack):
    leader, _ = people = await two_at_a_table(harness)
    with stack.down("table-0"):
        await leader.sees("The table is paused on our side.")
        await leader.move()
    await lead_is_played_once(people)


async def test_a_reload_needs_no_lobby(harness, stack):
    leader, _ = people = await two_at_a_table(harness)
    hand = await leader.hand()
    with stack.down("lobby-0"):
        await leader.page.reload()
        assert await leader.hand() == hand
        await leader.move()
        await lead_is_played_once(people)

        await leader.page.get_by_role("link", name="To the first page").click()
        await leader.sees("The server cannot be reached just now.")
    await leader.sees(f"Playing as {leader.name}")


async def test_a_frozen_page_keeps_its_seat_and_a_closed_one_gets_it_back(harness):
    people = await harness.table_of(3, Clock(480, 120))
    leader = (await leader_first(people))[0]
    sleeper, absentee = (people[(people.index(leader) + after) % 3] for after in (1, 2))
    sleepers_tags, absentees_tags = (
        leader.page.locator(f".plate.{side} .tags") for side in ("left", "right")
    )
    hand, table = await sleeper.hand(), absentee.page.url
    await absentee.page.goto("about:blank")
    await expect(absentees_tags).to_have_text("away · guest")

    # Chromium will not freeze a page that is in sight, but its debugger stops scripts and timers alike.
    phone = await sleeper.page.context.new_cdp_session(sleeper.page)
    await sleeper.page.evaluate("() => { window.ticks = 0; setInterval(() => ticks++, 1000); }")
    await phone.send("Debugger.enable")
    await phone.send("Debugger.pause")
    await asyncio.sleep(45 * TIME_SCALE)
    await expect(leader.page.get_by_role("timer")).to_have_text(re.compile(r"[23]:\d\d \+1:00"))
    await expect(sleepers_tags).to_have_text("guest")
    await leader.move()
    await phone.send("Debugger.disable")

    assert await sleeper.page.evaluate("ticks") < 10, "the page never froze"
    await expect(sleeper.page.locator(f"{MY_TURN} [role=timer]")).to_have_text(
        re.compile(r"(4:00|3:[45]\d) \+1:00")
    )
    await expect(sleeper.page.locator(".notice")).to_have_count(0)
    assert (await sleeper.hand())[:7] == hand

    await expect(absentees_tags).to_have_text("a bot plays")
    await absentee.page.goto(table)
    await expect(absentees_tags).to_have_text("guest")


async def test_a_move_made_by_the_clock_is_marked(harness):
    first, _ = await harness.table_of(2, Clock(10, 0))
    await first.sees("time ran out")
