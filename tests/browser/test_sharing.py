"""From a table's link to the picture of its result. No link to a messenger is ever followed."""

from urllib.parse import parse_qs, urlsplit

from playwright.async_api import expect

from kozel_client import Client
from tests.browser.harness import LAN_HOST, NO_CLOCK, all_do, leader_first
from tests.browser.person import Person

ANDROID = "Mozilla/5.0 (Linux; Android 11) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36"
SHARE_SHEET = "navigator.canShare = () => true; navigator.share = async (data) => { window.shared = data; }"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


async def query_of(link):
    return parse_qs(urlsplit(await link.get_attribute("href")).query)


async def test_a_link_is_handed_out_a_hidden_page_is_called_and_the_result_is_sent(harness, push_service):
    host = await harness.person("ru")
    await host.page.add_init_script(SHARE_SHEET)
    await harness.call(host, "AccountService/SignInAsGuest", name=host.name)
    settings = {"rules": {"players": 2}, "clock": NO_CLOCK._asdict()}
    path = "/t/" + (await harness.call(host, "LobbyService/OpenTable", **settings))["table"]["id"]
    await host.page.goto(path)
    sentence, url = "Забьём козла? Нужен ещё один. Садись за стол:", harness.url + path
    assert await query_of(host.link("WhatsApp")) == {"text": [f"{sentence} {url}"]}
    assert await query_of(host.link("Telegram")) == {"text": [sentence], "url": [url]}
    await host.button("Зову друга").click()
    await expect(host.page.locator(".remarks bdi")).to_have_text("Зову друга")

    friend = await harness.person("kk", user_agent=ANDROID)
    await friend.sit(url.replace("127.0.0.1", LAN_HOST), 1)
    await all_do([host, friend], Person.hand)
    mover, _ = await leader_first([host, friend])
    [cookie] = await mover.page.context.cookies()
    async with Client(harness.url, token=cookie["value"]) as client:
        phone = await push_service.subscribe(client)
    await mover.page.evaluate(HIDE, True)
    call = await phone.next_call()
    assert (call.title, call.path) == ("Your turn", path)
    await mover.page.evaluate(HIDE, False)

    await host.button("Меню стола").click()
    await host.button("Сдаться").click()
    await host.page.locator("dialog .danger").click()
    await host.button("Поделиться результатом").click()
    await host.button("Отправить").click()
    kind, text = await host.page.evaluate("[shared.files[0].type, shared.text]")
    assert kind == "image/jpeg"
    assert text == f"Победа! {friend.name}. Козёл: {host.name}. {url.replace('/t/', '/matches/')}"

    await friend.button("Нәтижемен бөлісу").click()
    async with friend.page.expect_download() as started:
        await friend.button("Сақтау").click()
    download = await started.value
    assert urlsplit(download.url).path.startswith("/downloads/")
    assert (await download.path()).read_bytes().startswith(b"\xff\xd8\xff")
    await friend.screenshot("result-picture-360")
