import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.courtyard import leader_first
from tests.browser.person import MATCH_OVER, MY_TURN

pytestmark = pytest.mark.asyncio(loop_scope="module")

FROZEN_SECONDS = 45


async def test_a_bot_plays_for_a_leaver_until_the_seat_is_taken_back(courtyard):
    leaver, other = await leader_first(await courtyard.table_of(2, "two"))
    await leaver.choose_from_menu("Leave the table", confirm=True)
    await expect(other.page.locator(".plate")).to_contain_text("a bot plays")
    await expect(other.page.locator(".laid").first).to_be_visible()
    await leaver.sees("A bot is playing for you.")
    await leaver.screenshot("bot-has-seat-360")

    await leaver.button("Take my seat back").click()
    await expect(other.page.locator(".plate")).not_to_contain_text("a bot plays")
    await other.page.close()
    await expect(leaver.page.locator(".plate")).to_contain_text("away")


async def test_a_move_made_by_the_clock_is_marked(courtyard):
    table = await courtyard.table_of(2, "two", clock=True, turnSeconds=5, reserveSeconds=0)
    await expect(table[0].page.get_by_role("timer")).to_contain_text("0:0")
    await table[0].sees("time ran out")


async def test_friends_pause_and_partners_resign(courtyard):
    first, second, partner, fourth = people = await courtyard.table_of(4, "kozel")
    await first.choose_from_menu("Offer a pause")
    await second.sees(f"A pause is offered by {first.name}")
    await second.screenshot("pause-offered-360")
    for person in people[1:]:
        await person.button("Agree").click()
    for person in people:
        await person.sees("The game is paused.")
        await expect(person.page.locator(MY_TURN)).to_have_count(0)
    await fourth.button("Play on").click()
    await expect(first.page.locator(".notice")).to_have_count(0)

    await first.choose_from_menu("Resign", confirm=True)
    await partner.button("Decline").click()
    await expect(first.page.locator(".notice")).to_have_count(0)
    await first.choose_from_menu("Resign", confirm=True)
    await partner.sees("Your partner offers to resign.")
    await expect(second.page.locator(".notice")).to_have_count(0)
    await partner.button("Resign").click()
    await expect(second.page.locator(MATCH_OVER)).to_contain_text(
        f"The goats: {first.name} and {partner.name}"
    )


async def test_a_page_frozen_through_another_players_turn_keeps_its_seat(courtyard):
    table = await courtyard.table_of(2, "two", clock=True, turnSeconds=600)
    leader, sleeper = await leader_first(table)
    hand = await sleeper.hand()
    phone = await sleeper.page.context.new_cdp_session(sleeper.page)

    await sleeper.page.evaluate("() => { window.ticks = 0; setInterval(() => ticks++, 1000); }")
    # Chromium will not freeze a page that is in sight, but its debugger stops scripts and timers alike.
    await phone.send("Debugger.enable")
    await phone.send("Debugger.pause")
    await asyncio.sleep(FROZEN_SECONDS)
    await expect(leader.page.get_by_role("timer")).to_contain_text("9:")
    await expect(leader.page.locator(".plate > small")).to_have_text("")
    await leader.move()
    await phone.send("Debugger.disable")

    assert await sleeper.page.evaluate("ticks") < FROZEN_SECONDS / 2, "the page never froze"
    await expect(sleeper.page.locator(".laid")).to_have_count(1)
    await expect(sleeper.page.locator(f"{MY_TURN} [role=timer]")).to_have_text(
        re.compile(r"(10:00|9:[2-5]\d) \+1:00")
    )
    await expect(sleeper.page.locator(".notice")).to_have_count(0)
    assert (await sleeper.hand())[:7] == hand
