import io

from playwright.async_api import expect
from python_calamine import CalamineWorkbook

from tests.lists.samples import WORKBOOKS

CHAT = """Домино - суббота 19:00
1. Айдар - Марат, оплатили
2. Ольга и Серік (Талгар)
3. Ерлан + ищу пару
4. Бота / Тимур тел. 87000000002
"""


async def test_an_organiser_mends_a_list_in_the_grid_and_saves_what_it_shows(harness):
    organiser = await harness.account()
    page = organiser.page
    settings = {"name": "Суббота", "in_person": True, "max_pairs": 3}
    made = await harness.call(organiser, "TournamentService/CreateTournament", settings=settings)
    event = {"tournament_id": made["tournament"]["id"]}
    await page.goto(f"/tournaments/{event['tournament_id']}")

    await organiser.button("Add a list").click()
    await page.locator("textarea").fill(CHAT)
    await organiser.button("See how it is read").click()
    await organiser.sees("Row 4: does not look like names")
    await expect(organiser.button("Add 2 pairs")).to_be_enabled()
    await organiser.screenshots("list-marked")
    await organiser.field("Row 4, column 2").fill("Дана")
    await organiser.field("Column 3").select_option(label="Skip")
    await organiser.sees("1 pair will go on the waiting list.")
    await organiser.screenshot("list-mended", audit=False)

    # A deputy is quicker with one of them.
    players = [{"name": "Тимур"}, {"name": "Бота"}]
    await harness.call(organiser, "TournamentService/Organise", **event, deed={"add": {"players": players}})
    await organiser.sees("Row 5: this pair is here already")
    await organiser.button("Add 3 pairs").click()

    await organiser.button("Add a list").click()
    await page.locator("input[type=file]").set_input_files(WORKBOOKS / "list.xlsx")
    await organiser.sees("Only the sheet “Суббота” is read.")
    await page.get_by_role("checkbox", name="Тузы").uncheck()
    await organiser.screenshot("list-workbook")
    await organiser.button("Add 1 pair").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)

    stored = await harness.call(organiser, "TournamentService/GetTournament", **event)
    assert [
        (*(player["name"] for player in entry["pair"]["players"]), entry["state"])
        for entry in stored["tournament"]["entries"]
    ] == [
        ("Тимур", "Бота", "ENTRY_STATE_IN"),
        ("Айдар", "Марат", "ENTRY_STATE_IN"),
        ("Ольга", "Серік", "ENTRY_STATE_IN"),
        ("Ерлан", "Дана", "ENTRY_STATE_WAITING"),
        ("Ольга Ким", "Серік", "ENTRY_STATE_WAITING"),
    ]
    preview = await harness.call(organiser, "TournamentService/ImportEntries", **event, file="S2ltLExp")
    assert (preview["rows"][0]["text"], preview["waiting"]) == ("Kim | Li", 1)

    await harness.call(organiser, "TournamentService/Organise", **event, deed={"start": True})
    file = await page.request.get(f"/tournaments/{event['tournament_id']}/standings.xlsx?lang=ru")
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(await file.body())).get_sheet_by_name("Таблица")
    assert sorted(row[2] for row in sheet.to_python()[1:]) == ["Айдар", "Ольга", "Тимур"]
