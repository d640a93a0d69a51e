from playwright.async_api import expect

from tests.browser.organising import organise, sides_at, start, type_result
from tests.lists.samples import NINE


async def test_nine_names_pasted_into_a_tournament_of_pairs_draw_partners_in_one_tap(harness):
    organiser = await harness.account()
    page = organiser.page
    await organise(organiser, "Четверг", "In person")
    await organiser.button("Create the tournament").click()
    await organiser.button("Add a list").click()
    await page.locator("textarea").fill("\n".join(NINE))
    await organiser.button("See how it is read").click()
    await organiser.button("Draw partners for 9 people").click()
    await organiser.sees("Drawn partners · In person")
    await start(organiser)

    await organiser.sees("Sitting out")
    won, lost = await sides_at(organiser, 1)
    await type_result(organiser, 1, 40, 104)
    await organiser.link("Standings").click()
    rows = page.locator(".standings tbody th")
    await expect(rows).to_have_count(9)
    assert {name.strip() for name in (await rows.all_inner_texts())[:2]} == set(won.split(" and "))
    await organiser.screenshot("solo-standings")
    await organiser.link("Log").click()
    await organiser.sees(f"{won} 40:104 {lost}, won by {won}")
