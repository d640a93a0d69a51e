from playwright.async_api import expect


async def test_an_evening_is_set_and_its_tournament_made_in_one_tap(harness):
    # The phone's zone is not the club's.
    owner = await harness.account(timezone_id="Asia/Dubai")
    club = (await harness.call(owner, "ClubService/FoundClub", settings={"name": "Орбита"}))["club"]["id"]
    last = {"name": "Кеш", "club_id": club, "in_person": True, "partners": "PARTNERS_CHANGING"}
    await harness.call(owner, "TournamentService/CreateTournament", settings=last)
    await owner.page.goto(f"/clubs/{club}")
    await owner.page.get_by_role("link", name="Regular evening").click()
    await expect(owner.button("Save")).to_be_in_viewport(ratio=1)
    await owner.page.locator("[name=timeZone]").select_option("Asia/Almaty")
    await owner.field("Place").fill("<b>Шайхана</b>")
    for venue in ("Online", "In person"):
        await owner.button(venue).click()
    await owner.button("Save").click()
    await owner.button("I will come").click()
    await owner.sees("Coming: 1")
    await owner.sees("<b>Шайхана</b>")
    await expect(owner.page.locator("h1")).to_contain_text("at 19:00")
    await owner.screenshot("club-evening")

    await owner.button("Make the tournament").click()
    await expect(owner.page.get_by_role("checkbox", name=owner.name)).to_be_checked()
