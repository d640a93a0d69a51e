"""These tests need the queues and the leaderboards to themselves: nothing else on their stack uses either."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from kozel.v1.queue_pb2 import JoinQueueRequest
from tests.browser.api_players import api_players, confirm, pair_up, play
from tests.browser.harness import all_do
from tests.browser.person import MATCH_OVER


@pytest.fixture(scope="module")
def stack(half_time_stack):
    return half_time_stack


# A match has no fixed length, and a long one on a busy machine takes minutes.
@pytest.mark.timeout(600)
async def test_two_new_accounts_form_a_pair_play_a_rated_match_and_reach_the_leaderboard(harness):
    aliya, nurlan = partners = [await harness.person(), await harness.person()]
    await aliya.page.goto("/")
    await aliya.link("Sign in").click()
    await aliya.link("Make an account").click()
    await aliya.register()
    await aliya.link("Invite a steady partner").click()
    await aliya.button("Invite a partner").click()
    await aliya.field("The pair's name").fill("Алатау")
    await aliya.button("Make the link").click()
    invitation = await aliya.field("Invitation link").input_value()
    await aliya.button("Another link, for somebody else").click()
    await aliya.button("Make the link").click()
    await expect(aliya.field("Invitation link")).not_to_have_value(invitation)
    await aliya.button("Close").click()

    await nurlan.page.goto(invitation)
    await nurlan.sees("Әлия invites you to be partners in “Алатау”")
    await nurlan.screenshots("partner-invitation")
    await nurlan.link("Make an account").click()
    await nurlan.register()
    await nurlan.button("Accept").click()
    await all_do(
        partners, lambda person: expect(person.page.get_by_role("listitem").first).to_contain_text("Алатау")
    )

    await aliya.link("Play").click()
    await aliya.sees("Any game · Rated")
    await nurlan.link("Play").click()
    await nurlan.button("Play with anybody").click()
    await nurlan.sees("Looking for players")
    await aliya.page.get_by_role("button", name="Play with my partner Нұрлан").click()
    await nurlan.sees("Your partner has started a search for you both, in place of yours.")
    await nurlan.screenshots("search-replaced")
    await all_do(partners, lambda person: person.sees("Only the two of you so far"))
    await aliya.sees("Your partner must stay on the site too")
    await aliya.button("Stop looking").click()
    await nurlan.button("Look again").click()
    await all_do(partners, lambda person: person.sees("Only the two of you so far"))

    async with api_players(harness.url, "Ольга", "Марат") as rivals:
        await rivals[0].call(JoinQueueRequest(rated=True, pair_id=await pair_up(*rivals, "Медеу")))
        table_id = await confirm(*rivals)
        await all_do(partners, lambda person: person.button("I am playing").click())
        await all_do(partners, lambda person: person.page.wait_for_url(f"/t/{table_id}"))
        async with asyncio.TaskGroup() as playing:
            for rival in rivals:
                playing.create_task(play(rival, table_id))
            await expect(aliya.page.locator(".plate.across")).to_contain_text(re.compile("Нұрлан.*partner"))
            await aliya.choose_from_menu("Leave the table")
            await aliya.sees("leaving it is a loss")
            await aliya.button("Cancel").click()
            await aliya.button("Table talk").click()
            await aliya.sees("Set phrases only")
            await expect(aliya.field("Your message")).to_have_count(0)
            await aliya.button("Good luck!").click()
            await all_do(partners, lambda person: person.hurry_until(MATCH_OVER))

    won = "Әлия" not in await aliya.page.locator(MATCH_OVER).inner_text()
    changes = aliya.page.locator(".rating-changes > span")
    sign = r"\+" if won else "−"
    await expect(changes).to_have_text(
        [re.compile(rf"{who} \d+ {sign}[1-9]") for who in ("Your rating", "The pair")]
    )
    own, pairs = [await change.locator("b").first.inner_text() for change in await changes.all()]
    await expect(aliya.button("One more")).to_be_in_viewport(ratio=1)
    await aliya.screenshots("rated-match-over")

    await aliya.link("Another game").click()
    await aliya.open_from_site_menu("Leaders")
    await expect(aliya.page.locator(".medallist")).to_have_count(2)
    await expect(aliya.page.locator(".medallist.yours")).to_have_text(
        re.compile(rf"^{'First' if won else 'Second'} placeАлатау.*Әлия.*{pairs}\?1 match$")
    )
    await aliya.screenshots("leaders")
    await aliya.link("Players").click()
    # She is on the podium, or fourth.
    await expect(aliya.page.locator("main .yours")).to_contain_text(re.compile(rf"Әлия.*{own}\?"))
    await aliya.page.go_back()
    await aliya.page.get_by_role("link", name="Алатау").click()
    await expect(aliya.page.locator(".rating header")).to_contain_text(f"{pairs}?provisional")
    await expect(aliya.page.get_by_role("row", name="Медеу").locator("td")).to_have_text(
        ["1", "0"] if won else ["0", "1"]
    )
    await expect(aliya.page.locator(".summary")).to_contain_text(f"Rating {pairs}")
    await aliya.screenshots("pair")


async def test_whoever_misses_the_ready_check_is_out_and_the_others_keep_their_places(harness):
    keen, absent = people = [await harness.person(), await harness.person()]
    for person in people:
        await person.page.goto("/")
        await person.field("Your name").fill(person.name)
        await person.page.locator(".fold summary").click()
        await person.button("Osel").click()
        await person.button("Find a game").click()
    await keen.sees("Also waiting: 1")
    await keen.screenshots("waiting")
    await keen.button("Practise with bots").click()
    await keen.hand()
    await absent.open_from_site_menu("Rules")
    await absent.sees("The idea")

    async with api_players(harness.url, "Бота", "Ержан") as others:
        for other in others:
            await other.call(JoinQueueRequest(variant="osel"))
        await confirm(*others)
        await keen.sees("Your practice ends when the match starts.")
        await keen.button("I am playing").click()
        await expect(absent.page).to_have_title("● A game is found! · Kozel")
        # Keys that were meant for the page underneath.
        for key in ("Enter", "Space", "Escape"):
            await absent.page.keyboard.press(key)
        await expect(absent.page.get_by_role("alertdialog")).to_contain_text("Confirmed: 3 of 4")

        await absent.sees("You did not confirm in time")
        await expect(absent.page).not_to_have_title(re.compile("found"))
        await keen.sees("You keep your place")
        await keen.sees("Also waiting: 2")
        await keen.button("Cancel").click()
        await expect(keen.page.get_by_text(re.compile("Looking for|You keep|has ended"))).to_have_count(0)
        await keen.hand()
        await absent.button("Look again").click()
        await absent.sees("Looking for players")
