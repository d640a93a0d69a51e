from playwright.async_api import expect

from tests.seasons.season_driver import days_ago


async def play_evening(harness, owner, club_id, winners, losers):
    settings = {"name": "<b>Кеш</b>", "club_id": club_id, "in_person": True, "rounds": 1}
    created = await harness.call(owner, "TournamentService/CreateTournament", settings=settings)
    tournament_id = created["tournament"]["id"]
    for deed in (
        *({"add": {"players": [{"name": name} for name in pair]}} for pair in (winners, losers)),
        {"start": True},
        {"result": {"round": 1, "entries": [1, 2], "score": [40, 101]}},
    ):
        await harness.call(owner, "TournamentService/Organise", tournament_id=tournament_id, deed=deed)


async def test_a_season_is_started_and_won_and_its_title_is_on_a_profile(harness):
    owner = await harness.account(timezone_id="Asia/Almaty")
    club_id = (await harness.call(owner, "ClubService/FoundClub", settings={"name": "Самал"}))["club"]["id"]
    ours = (owner.name, "Берік")
    for winners, losers in ((ours, ("Вера", "Глеб")), (("Вера", "Дина"), ours), (ours, ("Дина", "Глеб"))):
        await play_evening(harness, owner, club_id, winners, losers)
    await owner.page.goto(f"/clubs/{club_id}")
    await expect(owner.page.locator(".ranked .yours")).to_contain_text("2–1")

    await owner.button("Start a season").click()
    await owner.field("Name").fill("Қыс")
    await owner.field("First day").fill(days_ago(7))
    await owner.field("How many of each one's best evenings count").fill("2")
    await owner.page.get_by_role("dialog").get_by_role("button", name="Start a season").click()
    mine = owner.page.locator(".season-table .yours")
    await expect(mine.locator(".season-total")).to_have_text("50")
    await expect(mine.locator("s")).to_have_text("20")
    await owner.screenshot("season")

    season_id = owner.page.url.rpartition("/")[2]
    await owner.button("Change dates and points").click()
    stored = (await harness.call(owner, "SeasonService/GetSeason", season_id=season_id))["season"]["settings"]
    await harness.call(
        owner, "SeasonService/EditSeason", season_id=season_id, settings=stored | {"name": "Күз"}
    )
    owner.foreseen.append(r"400.*/EditSeason$")
    await owner.button("Save").click()
    await expect(owner.field("Name")).to_have_value("Күз")
    await owner.field("Name").fill("Қыс")
    await owner.button("Save").click()

    await owner.link("Evenings").click()
    await owner.page.get_by_label("Counts for the season").first.click()
    await owner.sees("Left out of the season")
    await owner.button("End the season").click()
    await owner.page.locator(".danger").click()
    await owner.sees("The season is over")
    await owner.link("Players").click()
    await mine.get_by_role("button").click()
    await expect(owner.page.get_by_role("dialog")).to_contain_text("45 points")
    await expect(owner.page.get_by_role("dialog")).to_contain_text("<b>Кеш</b>")
    await owner.link("Open the profile").click()
    await owner.sees("Champion · Қыс")
    await owner.sees("Best pair · Қыс")
