import csv
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from kozel.v1.tournament_pb2 import CheckInEntryRequest, EnterTournamentRequest, GetTournamentRequest
from tests.browser.api_players import api_players, pair_up
from tests.browser.harness import all_do
from tests.browser.organising import organise, sides_at, start, type_result
from tests.browser.person import MATCH_OVER, PHONE
from tests.waiting import eventually

LIST = """Кубок двора;;;
№;Пара;Игрок 1;Игрок 2
1;Алатау;Әлия Сейтқазы;Нұрлан Жақыпов
2;Медеу;Ольга Ким;Марат Оспанов

3;=1+1;Сергей;Айдар
4;<b>Шымбұлақ</b>;Бота;Ержан
5;Лишние;Дана;Тимур
"""


async def name_the_winner_in_another_tab(organiser, winner):
    tab = await organiser.page.context.new_page()
    await tab.goto(organiser.page.url)
    await tab.get_by_role("button", name="The result at table 1").click()
    for side, points in enumerate(("70", "40")):
        await tab.locator(f"[name=score{side}]").fill(points)
    await tab.locator("[name=winner]").select_option(label=winner)
    await tab.get_by_role("button", name="Save").click()
    await expect(tab.get_by_role("dialog")).to_have_count(0)
    await tab.close()


async def pair_again_in_two_tabs(organiser):
    """The organiser's own tab is second."""
    tabs = [await organiser.page.context.new_page(), organiser.page]
    await tabs[0].goto(organiser.page.url)
    for tab in tabs:
        await tab.get_by_role("button", name="Organiser's menu").click()
        await tab.get_by_role("button", name="Pair the round again").click()
    for tab in tabs:
        await tab.locator("dialog .danger").click()
        await expect(tab.get_by_role("dialog")).to_have_count(0)
    await tabs[0].close()


async def test_an_organiser_runs_an_evening_at_real_tables_from_a_phone(harness):
    organiser = await harness.account()
    page = organiser.page
    organiser.foreseen.append("400.*/Organise$")
    await organise(organiser, "Кубок двора", "In person")
    await expect(organiser.button("Create the tournament")).to_be_in_viewport(ratio=1)
    await organiser.screenshots("event-new")
    await page.get_by_text("More settings").click()
    await page.locator("[name=rounds]").fill("2")
    await page.locator("[name=breakSeconds]").fill("600")
    await organiser.button("Create the tournament").click()

    await organiser.button("Add a list").click()
    file = {"name": "пары.csv", "mimeType": "text/csv", "buffer": LIST.encode("utf-16")}
    await page.locator("input[type=file]").set_input_files(file)
    await page.get_by_role("checkbox", name="Лишние").uncheck()
    await organiser.screenshot("event-list")
    await organiser.button("Add 4 pairs").click()
    await organiser.sees("Entered: 4 of 64")
    await organiser.screenshots("event-entries")

    hall = await harness.person("kk-KZ")
    await hall.page.goto(await organiser.field("Link to this tournament").input_value())
    await organiser.button("Start now").click()
    await organiser.screenshots("event-start")
    await page.locator("dialog .danger").click()
    await hall.sees("1-тур, барлығы 2")
    await expect(hall.page.locator(".game button")).to_have_count(0)
    await pair_again_in_two_tabs(organiser)

    await organiser.link("Pairs").click()
    await organiser.button("Add a pair").click()
    await organiser.field("Player 1").fill("Гүлнар")
    await organiser.field("Player 2").fill("Виктор")
    await page.mouse.click(1, 1)
    await expect(organiser.field("Player 2")).to_have_value("Виктор")
    await page.get_by_role("dialog").get_by_role("button", name="Add a pair").click()
    await organiser.link("Rounds").click()
    await organiser.sees("no opponent")
    await organiser.print_out("event-pairings")
    refusal = page.get_by_text("The round has just changed, so nothing was done.")
    await expect(refusal).to_be_visible()

    truly_won, truly_lost = await sides_at(organiser, 1)
    await type_result(organiser, 1, 104, 40)
    await expect(hall.page.locator(".game").first.locator(".game-winner")).to_contain_text(truly_lost)
    await expect(refusal).to_have_count(0)
    await organiser.button("The result at table 1").click()
    await organiser.sees("The lower score wins.")
    await organiser.sees(f"Winner: {truly_lost}")
    await organiser.screenshot("event-result")
    await name_the_winner_in_another_tab(organiser, truly_won)
    await organiser.button("Save").click()
    await organiser.sees("Not saved")
    await expect(page.locator("[name=score0]")).to_have_value("70")
    await organiser.sees(f"Winner, although its score is worse: {truly_won}")
    await organiser.screenshot("event-result-stale")
    await organiser.button("Save").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await type_result(organiser, 1, 40, 104)
    await expect(hall.page.locator(".game").first.locator(".game-winner")).to_contain_text(truly_won)
    await organiser.screenshots("event-round")
    await hall.screenshot("event-round-kk")
    await type_result(organiser, 2, 0, 120)

    await organiser.sees("Round 2 of 2")
    await organiser.link("Pairs").click()
    await organiser.button(f"Change: {truly_lost}").click()
    await organiser.button("Withdraw the pair").click()
    await page.locator("dialog .danger").click()
    await organiser.sees("withdrawn by an organiser")
    await organiser.link("Rounds").click()
    await type_result(organiser, 1, 13, 101)
    await type_result(organiser, 2, 110, 77)
    await organiser.sees("Finished")

    await hall.link("Үлкен экранға").click()
    await hall.page.set_viewport_size({"width": 1280, "height": 720})
    await expect(hall.page.locator(".podium-top").first).to_contain_text("Бірінші орын")
    await hall.screenshot("event-screen-kk")
    await hall.page.set_viewport_size(PHONE)
    await hall.page.go_back()
    await organiser.link("Log").click()
    await organiser.sees(f"It was: {truly_won} 104:40 {truly_lost}")
    await organiser.sees(f"It was: {truly_won} 70:40 {truly_lost}, won by {truly_won}")
    await organiser.screenshot("event-log")
    await organiser.link("Grid").click()
    await expect(page.locator(".cross-table tbody tr")).to_have_count(5)
    await expect(page.locator(".cross-table tbody tr").first).to_be_in_viewport()
    await organiser.screenshots("event-grid")
    await organiser.link("Standings").click()
    await organiser.print_out("event-standings")
    await expect(hall.page.locator(".standings tbody tr")).to_have_count(5)
    await hall.sees("<b>Шымбұлақ</b>")
    await hall.screenshots("event-standings")
    async with hall.page.expect_download() as download:
        await hall.link("Не мәтін файлы").click()
    saved = (await (await download.value).path()).read_text("utf-8-sig")
    rows = list(csv.reader(saved.splitlines(), delimiter=";"))
    assert {"'=1+1", "<b>Шымбұлақ</b>", "Алатау"} < {row[1] for row in rows}
    assert [row[0] for row in rows[1:]] == await page.locator(".standings td:first-child").all_inner_texts()

    await organiser.link("Pairs").click()
    await organiser.page.get_by_role("button", name="Change: Гүлнар").click()
    await organiser.screenshot("event-entry")
    await organiser.button("Correct the names").click()
    await expect(organiser.field("Player 2")).to_have_value("Виктор")
    await organiser.field("Player 2").fill("Виктория")
    await organiser.button("Save").click()
    await hall.sees("Виктория")
    await organiser.button("Add a round").click()
    await organiser.screenshot("event-reopening")
    await organiser.button("Cancel").click()
    await organiser.sees("Finished")
    await organiser.button("Add a round").click()
    await organiser.button("Reopen the tournament").click()
    await organiser.sees("Round 3 of 3")


async def test_a_television_shows_a_large_knockout_half_by_half_and_never_scrolls(harness):
    organiser = await harness.account()
    await organise(organiser, "Алматы біріншілігі", "In person", "Knockout")
    await organiser.button("Create the tournament").click()
    await organiser.button("Add a list").click()
    names = "\n".join(f"Айдар Серікбаев {number} / Марат Иванов {number}" for number in range(1, 41))
    await organiser.page.locator("textarea").fill(names)
    await organiser.button("See how it is read").click()
    await organiser.button("Add 40 pairs").click()
    await start(organiser)
    await type_result(organiser, 2, 30, 101)
    await organiser.field("Name or table number").fill("иванов 40")
    await expect(organiser.page.locator(".game")).to_have_count(1)
    await organiser.link("Bracket").click()
    await expect(organiser.page.locator(".bracket h2").last).to_have_text("Semi-finals")
    await organiser.screenshots("event-bracket")
    await organiser.print_out("event-bracket")

    television = await harness.person("ru-RU", viewport={"width": 1280, "height": 720})
    await television.page.clock.install()
    await television.page.goto(organiser.page.url.replace("/grid", "/screen"))
    first_half = television.page.get_by_text("Серікбаев 1 и").first
    await expect(first_half).to_be_in_viewport(ratio=1)
    await expect(television.page.locator(".bracket-game").last).to_be_in_viewport(ratio=1)
    await television.screenshot("event-screen")
    assert await television.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    await television.page.clock.fast_forward(10_000)
    await expect(television.page.get_by_text("Серікбаев 2 и").first).to_be_in_viewport(ratio=1)
    await expect(first_half).to_have_count(0)


async def test_a_pair_enters_checks_in_and_is_brought_to_its_table(harness):
    organiser, *partners = [await harness.account() for _ in range(3)]
    await harness.pair(*partners)
    await organise(organiser, "Вечер пятницы", format_="Round robin")
    await organiser.page.get_by_text("More settings").click()
    for name, value in {"checkInMinutes": 10, "roundMinutes": 40, "breakSeconds": 0}.items():
        await organiser.page.locator(f"[name={name}]").fill(str(value))
    await organiser.button("Create the tournament").click()
    link = await organiser.field("Link to this tournament").input_value()
    tournament_id = link.rpartition("/")[2]

    entrant, elsewhere = partners
    await entrant.page.goto(link)
    await entrant.page.get_by_role("button", name="Enter:").click()
    await entrant.sees("You are in.")
    await entrant.screenshot("event-entered")
    await elsewhere.page.goto("/rules")
    async with api_players(harness.url, "Ольга 700", "Марат 700", "Дана 700", "Тимур 700") as people:
        rivals, late = people[:2], people[2:]
        pair_id = await pair_up(*rivals, "Медеу")
        await rivals[0].call(EnterTournamentRequest(tournament_id=tournament_id, pair_id=pair_id))
        await rivals[1].call(CheckInEntryRequest(tournament_id=tournament_id))
        await organiser.sees("Entered: 2 of 64")
        await start(organiser)

        async def table_id():
            rounds = (
                await rivals[0].call(GetTournamentRequest(tournament_id=tournament_id))
            ).tournament.rounds
            return rounds and rounds[0].games[0].table_id

        await all_do(partners, lambda person: expect(person.page.locator(".chair.taken")).to_have_count(2))
        await entrant.screenshot("event-table")
        late_pair = await pair_up(*late, "Опоздавшие")
        await late[0].call(EnterTournamentRequest(tournament_id=tournament_id, pair_id=late_pair))
        await organiser.sees("Waiting to play: Опоздавшие")
        await organiser.screenshots("event-latecomer")
        for rival in rivals:
            await rival.take_seat(await eventually(table_id), 0)
        await all_do(partners, lambda person: person.sees(re.compile(r"(3\d|40) min left")))

    await expect(organiser.link("Watch: Table 1")).to_be_visible()
    await organiser.button("The result at table 1").click()
    await organiser.page.locator("[name=winner]").select_option(label="Медеу")
    await organiser.sees("Awarded to: Медеу.")
    await organiser.button("Close").click()
    await entrant.choose_from_menu("Resign", confirm=True)
    await elsewhere.button("Resign").click()
    await entrant.first_of(MATCH_OVER)
    await expect(entrant.button("One more")).to_have_count(0)
    await entrant.link("To the tournament").click()
    await all_do([entrant, organiser], lambda person: person.sees(re.compile(r"First place\s*Медеу")))
    await entrant.sees("Your place: 2")


async def test_the_countdown_is_right_on_a_phone_that_has_almaty_an_hour_out(harness):
    start = (datetime.now(UTC) + timedelta(hours=3)).astimezone(ZoneInfo("Asia/Almaty"))
    start = start.replace(second=0, microsecond=0)
    organiser = await harness.account(timezone_id="Etc/GMT-6")
    # Its owner has put the clock back by hand, so that it shows the hour that is on the wall.
    await organiser.page.clock.install(time=datetime.now(UTC) - timedelta(hours=1))
    await organise(organiser, "В семь")
    await organiser.page.locator("[name=localStart]").fill(f"{start:%Y-%m-%dT%H:%M}")
    await organiser.page.get_by_text("More settings").click()
    await organiser.page.locator("[name=timeZone]").select_option("Asia/Almaty")
    await organiser.button("Create the tournament").click()

    await organiser.sees(f"{start:%H:%M} (Almaty, Astana)")
    dial = await organiser.page.locator(".status .countdown").inner_text()
    hours, minutes, seconds = map(int, re.findall(r"\d+", dial))
    shown = timedelta(hours=hours, minutes=minutes, seconds=seconds)
    assert abs(shown - (start - datetime.now(UTC))) < timedelta(minutes=1)
