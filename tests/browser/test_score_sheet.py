"""A real table's score on a phone."""

from playwright.async_api import expect

from tests.browser.harness import LAN_HOST
from tests.browser.person import DESKTOP

PAIRS = ("Әлия және Нұрлан", "Ольга и Марат", "Алатау", "<b>Медеу</b>")
OFFLINE = r"ERR_INTERNET_DISCONNECTED|ERR_FAILED|WebSocket connection"
# Marks the worker's copy of the page, so as to tell it from the site's.
MARK_KEPT_PAGE = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  const page = await cache.match("/score", { ignoreVary: true });
  const marked = (await page.text()).replace("<body>", "<body data-kept>");
  await cache.put("/score", new Response(marked, { headers: { "Content-Type": "text/html" } }));
}"""


async def enter(person, ending, *held):
    """`ending` is the side that went out, or 2 for a fish. Each of `held` is the keys for one side."""
    page = person.page
    await page.locator(".round-ends button").nth(ending).click()
    for keys in held:
        for key in keys:
            await person.button(key).click()
        await page.locator("dialog .primary").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def has_score(person, *score):
    await expect(person.page.locator(".total b")).to_have_text(list(map(str, score)))


async def test_a_table_keeps_its_score_offline_in_the_middle_and_the_wall_follows(harness):
    organiser = await harness.account()
    settings = {"name": "Четверг", "in_person": True, "break_seconds": 0, "rounds": 1}
    created = await harness.call(organiser, "TournamentService/CreateTournament", settings=settings)
    named = {"tournament_id": created["tournament"]["id"]}
    for deed in (*({"add": {"name": name}} for name in PAIRS), {"start": True}):
        await harness.call(organiser, "TournamentService/Organise", deed=deed, **named)
    path = f"/tournaments/{named['tournament_id']}"
    await organiser.page.goto(path)
    await organiser.button("Organiser's menu").click()
    await organiser.button("QR codes for the tables").click()
    link = await organiser.link("The sheet of table 1").get_attribute("href")
    await organiser.screenshot("score-codes", audit=False)

    # The organiser's screen is the wall from here on.
    wall = organiser.page
    await wall.set_viewport_size(DESKTOP)
    await wall.goto(f"{path}/screen")
    on_wall = wall.locator(".wall-game").first.locator("p")
    await organiser.first_of(".wall-game")
    names = await on_wall.locator(".wall-name").all_inner_texts()

    async def wall_shows(*score):
        await expect(on_wall).to_have_text(
            [f"{name}{points}" for name, points in zip(names, score, strict=True)]
        )

    keeper = await harness.person("ru-RU")
    phone, requests = keeper.page, []
    keeper.foreseen.append(OFFLINE)
    phone.on("request", lambda request: requests.append(f"{request.url.partition('#')[0]} {request.headers}"))
    await phone.goto(link)
    await expect(phone.locator(".head b")).to_have_text(names)
    await enter(keeper, 0, "9")
    await keeper.sees("висит 9")
    await enter(keeper, 1, "17+23")
    await wall_shows(40, 0)

    await phone.evaluate("navigator.serviceWorker.ready")
    await phone.evaluate(MARK_KEPT_PAGE)
    await phone.context.set_offline(True)
    await enter(keeper, 2, "8", "8")
    await keeper.sees("Яйца: 16")
    await phone.reload()
    await expect(phone.locator("body[data-kept]")).to_have_count(1)
    await keeper.sees("Яйца: 16")
    await enter(keeper, 0, "50")
    await phone.get_by_role("button", name="Стереть кон").click()
    await phone.locator("dialog .danger").click()
    await enter(keeper, 0, "60")
    await has_score(keeper, 40, 76)
    await keeper.sees("Нет связи")
    await keeper.screenshot("score-offline", audit=False)
    await wall_shows(40, 0)

    await phone.context.set_offline(False)
    await wall_shows(40, 76)
    await phone.reload()
    await expect(phone.locator("body[data-kept]")).to_have_count(0)
    await phone.locator(".round-ends button").first.click()
    await phone.get_by_role("button", name="одна: 25").click()
    await keeper.screenshot("score-round")
    await keeper.button("Записать").click()
    await wall_shows(40, 101)
    await keeper.sees("Теперь соперники подтверждают")
    await expect(keeper.button("Подтвердить")).to_have_count(0)
    await expect(wall.locator(".wall-game[data-decided]")).to_have_count(0)

    # The other pair is on the hall's own network, by plain http.
    rival = await harness.person("kk-KZ")
    await rival.page.goto(harness.url.replace("127.0.0.1", LAN_HOST) + link)
    await has_score(rival, 40, 101)
    await rival.screenshot("score-confirm")
    await rival.button("Растау").click()
    await expect(wall.locator(".wall-game[data-decided] [data-won]")).to_have_text(f"{names[0]}40")
    await keeper.sees("Результат засчитан")
    assert not any(link[-16:] in request for request in requests)

    # The same phone keeps a sheet of its own, reached from the menu.
    await phone.goto("/")
    await phone.locator(".masthead > button").click()
    await keeper.link("Запись очков").click()
    await keeper.sees("открывается и без интернета")
    await phone.context.set_offline(True)
    await enter(keeper, 0, "14")
    await phone.reload()
    await has_score(keeper, 0, 14)
