import re

import pytest
from playwright.async_api import expect

from kozel.v1.lobby_pb2 import GetSiteResponse
from tests.browser.audit import faults_of
from tests.browser.harness import LAN_HOST
from tests.browser.person import expect_in_sight
from tests.browser.push import PushDevice


async def tap_in_sight(control):
    await expect_in_sight(control)
    await control.click()


async def start_a_search(person):
    await person.page.locator("input[name=name]").fill(person.name)
    await tap_in_sight(person.page.locator("form .primary"))


@pytest.mark.usefixtures("empty_site")
async def test_a_newcomer_has_a_puzzle_a_call_or_a_game_within_three_taps(harness, push_service):
    person = await harness.person("kk-KZ")
    page = person.page
    await PushDevice.of(person, push_service)
    await page.goto("/")
    await tap_in_sight(person.link("Үйрену"))
    await tap_in_sight(page.locator("a[href='/puzzles/daily']"))
    await person.hand()

    await page.goto("/")
    await start_a_search(person)
    for meanwhile in (person.link("Тапсырма шешу"), person.button("Іздеуді тоқтату")):
        await expect_in_sight(meanwhile)
    await tap_in_sight(person.button("Жиналғанда мені шақырыңыз"))
    await tap_in_sight(page.locator("dialog .primary").first)
    await person.sees("Бетті жаба беріңіз")
    await person.button("Іздеуді тоқтату").click()
    await person.sees("Ойын табу")

    await page.goto("/")
    await person.sees("Әзірге күтіп отырған адам жоқ")
    await tap_in_sight(page.locator("[name=practice]"))
    await person.hand()


@pytest.mark.usefixtures("empty_site")
async def test_with_no_bots_and_no_push_a_newcomer_is_offered_puzzles_and_no_call(harness):
    async def without_practice(route):
        # Only the browser can look the LAN's name up.
        answer = await page.request.post(
            "/api/kozel.v1.LobbyService/GetSite",
            headers={"Content-Type": "application/proto", "Origin": harness.url},
        )
        site = GetSiteResponse.FromString(await answer.body())
        site.practice_tables = False
        await route.fulfill(content_type="application/proto", body=site.SerializeToString())

    person = await harness.person("ru-RU")
    page = person.page
    await page.route("**/GetSite", without_practice)
    await page.goto(harness.url.replace("127.0.0.1", LAN_HOST))
    await person.sees("Здесь пока никто не ждёт")
    await tap_in_sight(person.link("Порешать задачи"))
    await person.hand()

    await page.go_back()
    async with page.expect_response("**/GetCallSettings"), page.expect_response("**/GetTelegram"):
        await start_a_search(person)
    await person.screenshot("waiting-without-push")
    await expect(page.locator(".queue-status .button")).to_have_text(["Порешать задачи", "Отменить поиск"])
    await tap_in_sight(person.button("Отменить поиск"))
    await person.sees("Найти игру")


async def test_a_friend_reads_the_house_rules_and_chooses_a_seat(harness):
    host, friend = await harness.person(), await harness.person()
    link = await host.open_table("sea", clock=True, turnSeconds=45, target=200, fishTie="void")
    await friend.page.goto(link)
    await expect(friend.page.locator("h1")).to_have_text("Sea Kozel, two pairs")
    await expect(friend.page.locator(".table-rules li")).to_have_text(
        ["The match is played to: 200", "A tied fish: counts for nothing"]
    )
    await friend.sees("45 seconds for a turn")
    await friend.screenshots("invitation")

    friend.foreseen.append("400.*/SignInAsGuest$")
    partners_seat = friend.page.get_by_role("button", name=f"partner: {host.name}")
    await friend.page.locator("input[name=name]").fill("<b>")
    await partners_seat.click()
    await friend.sees("A name has 1 to 24 letters")
    await friend.page.locator("input[name=name]").fill(friend.name)
    await partners_seat.click()
    await expect(host.page.locator(".chair.across")).to_have_text(f"{friend.name}guest")
    await expect(friend.page.locator(".chair.near")).to_have_text(f"{friend.name}you")
    await expect(friend.page.locator(".chair.across")).to_contain_text(host.name)
    # Play goes clockwise, so the seat after the friend's is on their left.
    await expect(friend.page.locator(".chair.left")).to_have_attribute("value", "3")
    await host.screenshots("gathering")

    # The hint that the seat is free may come before the answer does.
    friend.foreseen.append("403.*/ListRemarks$")
    await friend.button("Stand up").click()
    await expect(host.page.locator(".chair.taken")).to_have_count(1)


async def test_a_player_is_led_back_to_a_running_table_and_can_sign_out(harness):
    person = await harness.person()
    page = person.page
    await page.goto("/")
    await page.locator("input[name=name]").fill(person.name)
    await person.button("Practise with bots").click()
    await person.hand()
    await expect(page.locator(".plate .tags")).to_have_text(["bot"] * 3)
    await expect(page.locator(".deal-check.alarm")).to_have_count(0)
    table = page.url

    await page.get_by_role("link", name="To the first page").click()
    await person.sees("In play: back to the table")
    person.foreseen.append("/OpenTable$")
    await person.button("Practise with bots").click()
    await page.get_by_role("link", name="Go to your table").click()
    await person.hand()
    assert page.url == table

    other_tab = await page.context.new_page()
    await other_tab.goto(table)
    await expect(other_tab.locator(".table")).to_be_visible()
    await page.go_back()
    person.foreseen.append("401.*/GetInbox$")
    await person.link("Account").click()
    await person.button("Sign out").click()
    await page.locator("dialog .danger").click()
    await person.sees("You are not signed in on this device.")
    await expect(other_tab.locator(".notice")).to_contain_text("You are not signed in")
    await other_tab.get_by_role("button", name="Try again").click()
    await expect(other_tab.locator("main")).to_contain_text("All seats are taken")


async def test_every_page_fits_a_phone_in_kazakh(harness):
    person = await harness.person("kk-KZ")
    page = person.page
    person.foreseen.append("404.*/GetTable$")
    for path, name, text in [
        ("/rules", "rules", "Ойынның мәні"),
        ("/rules/alone", "rules-alone", "Серіктессіз"),
        ("/rules/sea", "rules-sea", "Ұпайды жеңімпаз жазады"),
        ("/rules/osel", "rules-osel", "Ұшты жабу"),
        ("/learn", "learn", "Алғашқы тастар"),
        ("/check", "check", "Файл таңдаңыз"),
        ("/history", "history-empty", "Партияларыңызды көру үшін кіріңіз"),
        ("/t/nosuchtable", "no-table", "Бұл үстел жабылған"),
        ("/sign-in", "sign-in", "Құпиясөзді ұмыттым"),
        ("/register", "register", "Кемінде 8 таңба"),
        ("/recover", "recover", "Қалпына келтіру коды"),
        ("/people", "people-no-account", "аккаунт керек"),
        ("/leaders", "leaders-empty", "Рейтинг"),
        ("/clubs", "clubs", "Аула іздеу"),
        ("/tournaments", "tournaments", "Ашық турнирлер"),
        ("/nowhere", "no-page", "бет жоқ"),
        ("/", "home", "Ойын табу"),
    ]:
        await page.goto(path)
        await person.sees(text)
        await person.screenshots(f"{name}")
    for control in (".first-moves .tile", "form .primary", "nav a[href='/history']", "a[href='/learn']"):
        await expect(page.locator(control).first).to_be_in_viewport(ratio=1)
    await expect_in_sight(page.locator("form .primary"))
    await page.locator("a[href='/new']").click()
    await page.locator(".fold summary").click()
    await person.screenshots("settings")

    await person.button("РУС").click()
    await page.reload()
    await person.sees("Открыть стол")
    await expect(page.locator("html")).to_have_attribute("lang", "ru")


async def test_the_way_to_a_table_loads_under_120_kb(harness):
    person = await harness.person("ru-RU")
    await person.open_table()
    sizes = await person.page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 120_000


async def test_a_part_that_fails_to_load_is_tried_again_and_a_match_needs_none(harness):
    person = await harness.person()
    page = person.page
    person.foreseen.append("ERR_FAILED")
    await page.route("**/assets/messages-*", lambda route: route.abort())
    await page.goto("/")
    await person.sees("The page did not load")
    await page.unroute("**/assets/messages-*")
    await page.get_by_role("button", name="Try again").click()

    await page.locator("input[name=name]").fill(person.name)
    await page.route("**/assets/*", lambda route: route.abort())
    await person.button("ҚАЗ").click()
    await person.sees("That language did not load.")
    await person.button("Practise with bots").click()
    await person.hand()
    await person.choose_from_menu("Resign", confirm=True)
    await person.link("Replay").click()
    await person.sees("This page did not load.")

    await page.route(page.url, lambda route: route.abort())
    await page.route(f"{harness.url}/", lambda route: route.abort())
    retry = page.locator(".dead-end button")
    async with page.expect_event("requestfailed", lambda request: request.url == f"{harness.url}/"):
        await retry.click()
    await expect(retry).to_be_enabled()
    await person.screenshot("not-loaded-360")

    await page.unroute_all()
    await retry.click()
    await expect(page.locator(".replay")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "kk")


async def test_a_new_release_is_taken_up_by_an_open_page(harness):
    person = await harness.person()
    page = person.page
    person.foreseen.append("404.*/assets/")
    await page.goto("/")
    await person.sees("Find a game")

    # The next release names its scripts otherwise, and for a moment one replica does not have them.
    html = await (await page.request.get("/")).text()
    main = re.search(r'"/assets/(index-[^"]+)"', html)[1]
    await page.route(
        f"{harness.url}/", lambda route: route.fulfill(body=html.replace(main, "next.js")), times=1
    )
    for missing in ("RulesPage-*", main):
        await page.route(f"**/assets/{missing}", lambda route: route.fulfill(status=404), times=1)
    await person.open_from_site_menu("Rules")
    await person.sees("The idea")


async def test_a_link_has_a_preview_and_the_site_can_be_installed(harness):
    person = await harness.person()
    page = person.page
    await page.goto(await person.open_table())
    title, image = [
        await page.locator(f"[property='og:{name}']").get_attribute("content") for name in ("title", "image")
    ]
    assert (title, image) == ("Садись за стол! · Үстелге отыр!", f"{harness.url}/preview.png")
    assert (await page.request.get(image)).headers["content-type"] == "image/png"
    odd = await page.request.get("/", headers={"Host": 'a"><script>b'})
    assert 'a"><script>b' not in await odd.text()

    manifest = await (await page.context.new_cdp_session(page)).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    for icon in manifest["manifest"]["icons"]:
        assert (await page.request.get(icon["url"])).ok


async def test_the_audit_finds_what_is_planted(harness):
    person = await harness.person()
    await person.page.goto("/")
    await person.sees("Find a game")
    await person.page.locator("main").evaluate("main => main.append(document.createElement('button'))")
    await person.page.locator("h1").evaluate("heading => { heading.style.color = '#333' }")
    found = {fault.partition(":")[0] for fault in await faults_of(person.page)}
    assert {"button-name", "color-contrast", "small"} <= found


async def test_the_way_back_from_making_an_account_keeps_the_query_and_the_fragment(harness):
    person = await harness.new_person()
    await person.page.goto("/people?from=poster#pairs")
    await person.link("Make an account").click()
    await person.register()
    await person.page.wait_for_url("/people?from=poster#pairs")


async def test_a_page_whose_styles_fail_to_load_is_not_shown_without_them(harness):
    person = await harness.person()
    page = person.page
    person.foreseen.append("ERR_FAILED")
    await page.goto("/")
    await page.route("**/assets/*.css", lambda route: route.abort(), times=1)
    for _ in range(2):
        await person.open_from_site_menu("Rules")
        await person.sees("This page did not load.")
        await person.link("Play").click()
    await person.open_from_site_menu("Rules")
    await person.button("Try again").click()
    await expect(page.locator(".rules")).to_have_css("display", "grid")
