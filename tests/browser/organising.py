"""What an organiser does on a tournament's page."""

from playwright.async_api import expect


async def organise(person, name, venue="Online", format_="Swiss"):
    await person.page.goto("/tournaments")
    await person.button("Organise a tournament").click()
    await person.field("The tournament's name").fill(name)
    await person.button(venue).click()
    await person.page.get_by_label("Format").select_option(label=format_)


async def start(organiser):
    await organiser.button("Start now").click()
    await organiser.page.locator("dialog .danger").click()


async def type_result(organiser, table, *score):
    await organiser.button(f"The result at table {table}").click()
    for side, points in enumerate(score):
        await organiser.page.locator(f"[name=score{side}]").fill(str(points))
    await organiser.button("Save").click()
    await expect(organiser.page.get_by_role("dialog")).to_have_count(0)


async def sides_at(person, table):
    return await person.page.locator(".game").nth(table - 1).locator(".game-pair").all_inner_texts()
