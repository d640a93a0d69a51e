import re

from playwright.async_api import expect


async def test_a_list_is_pasted_an_evening_is_ticked_and_a_name_is_claimed(harness):
    owner, member = await harness.account(), await harness.account()
    club_id = (await harness.call(owner, "ClubService/FoundClub", settings={"name": "Двор"}))["club"]["id"]
    await harness.call(member, "ClubService/JoinClub", club_id=club_id)
    await owner.page.goto(f"/clubs/{club_id}")
    await owner.page.get_by_role("link", name="Roster").click()
    await owner.button("Add people").click()
    await owner.page.get_by_label("Names").fill("1. Ержан\n2. Сәуле 👍\n3. <b>Болат</b>\nержан")
    await owner.button("Add 3 people").click()

    await member.page.goto(f"/roster/{club_id}")
    await member.page.get_by_role("button", name="Ержан").click()
    await member.button("This is me").click()
    await member.button("Ask the officers").click()
    await expect(member.page.get_by_role("dialog")).to_contain_text("An officer has yet to confirm it.")
    await member.button("Close").click()
    await owner.sees("“Ержан” is me.")
    await owner.screenshot("roster")
    await owner.button("Confirm").click()
    await expect(member.page.get_by_role("button", name="Ержан")).to_contain_text("you")

    settings = {"name": "Четверг", "in_person": True, "club_id": club_id}
    made = await harness.call(owner, "TournamentService/CreateTournament", settings=settings)
    await owner.page.goto(f"/tournaments/{made['tournament']['id']}")
    await owner.link("Tick who came").click()
    for name in ("Ержан", "Сәуле", "<b>Болат</b>"):
        await owner.field(name).check()
    await owner.field("Find or add a name").fill("Дана")
    await owner.button("Add “Дана”").click()
    await owner.page.reload()
    await owner.button("Pair up 4 people").click()
    for button in ("Ержан", "Дана", "Pair these two", "Done"):
        await owner.button(button).click()
    pairs = ["Ержан and Дана", re.compile("<b>Болат</b> and Сәуле|Сәуле and <b>Болат</b>")]
    await expect(owner.page.locator(".games li p")).to_have_text(pairs)
