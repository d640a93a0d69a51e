from playwright.async_api import expect

from tests.browser.organising import organise, sides_at, start, type_result


async def test_an_organiser_keeps_the_line_of_a_courtyard_from_a_phone(harness):
    organiser = await harness.account()
    page = organiser.page
    await organise(organiser, "Двор", "In person", "Winners stay")
    await organiser.button("Create the tournament").click()
    await organiser.sees("Entered: 0")
    tournament_id = page.url.split("/tournaments/")[1].split("/")[0]
    for name in ("Алатау", "Медеу", "Көктөбе"):
        await harness.call(
            organiser, "TournamentService/Organise", tournament_id=tournament_id, deed={"add": {"name": name}}
        )
    await start(organiser)
    line = page.get_by_role("list", name="The line")
    await expect(line).to_contain_text("Көктөбе")

    await type_result(organiser, 1, 104, 40)
    await expect(line).to_contain_text("Алатау")
    await organiser.button("Correct the result of game 1").click()
    await organiser.sees("A new winner takes the old one's place")
    for side, points in enumerate(("40", "104")):
        await page.locator(f"[name=score{side}]").fill(points)
    await organiser.button("Save").click()
    await expect(line).to_contain_text("Медеу")
    assert await sides_at(organiser, 1) == ["Көктөбе", "Алатау"]
    await organiser.screenshot("winners-stay")

    await organiser.button("End").click()
    await organiser.button("After the games that are on").click()
    await organiser.sees("The last games")
    await type_result(organiser, 1, 101, 0)
    await expect(page.locator(".standings tbody tr").first).to_have_text("1Алатау22+165")
