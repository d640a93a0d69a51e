from playwright.async_api import expect

from tests.browser.person import PASSWORD
from tests.browser.push import PushDevice
from tests.waiting import eventually


async def test_a_guest_turns_calls_on_and_they_follow_the_browser(harness, push_service):
    async def known():
        return await harness.call(guest, "CallService/GetCallSettings")

    async def is_in_kazakh():
        return [address["language"] for address in (await known())["addresses"]] == ["kk"]

    owner, guest = await harness.account(), await harness.new_person(timezone_id="Asia/Tokyo")
    device, page = await PushDevice.of(guest, push_service), guest.page
    await harness.call(guest, "AccountService/SignInAsGuest", name=guest.name)
    await page.goto("/account")
    await guest.link("Notifications").click()
    await guest.sees("you can close the page")
    assert await page.evaluate("navigator.serviceWorker.getRegistration()") is None

    await guest.button("Turn on notifications").click()
    await guest.sees("This device")
    await guest.field("My club calls me to play").uncheck()
    await guest.button("Send a test").click()
    assert (await device.receive())[:3] == (
        "Notifications work",
        "This is how we will call you to a game.",
        "/calls",
    )
    settings = (await known())["settings"]
    assert (settings["kindsOff"], settings["timeZone"]) == (["CALL_KIND_CLUB"], "Asia/Tokyo")
    await guest.screenshot("calls")

    # The browser drops its subscription unannounced, the language changes, and the browser renews it.
    device.phone = None
    await page.reload()
    await eventually(lambda: device.phone)
    await page.locator(".masthead [lang=kk]").dispatch_event("click")
    await eventually(is_in_kazakh)
    await device.change_subscription()
    await guest.button("Сынап көру").click()
    await guest.sees("Жіберілді")
    await page.goto("about:blank")
    shown = await device.receive()
    assert (shown.title, shown.silent) == ("Хабарлама келді", False)
    await device.tap(shown)
    await guest.sees("Осы құрылғы")

    # The permission is taken away, and given again.
    await page.evaluate("localStorage.permission = 'denied'")
    await page.reload()
    await guest.sees("Хабарламаларға тыйым салынған")
    await eventually(lambda: device.phone is None)
    await page.evaluate("delete localStorage.permission")
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await guest.button("Хабарламаларды қосу").click()
    await guest.button("Сынап көру").click()
    await device.receive()

    # The guest's session lives on, but this browser is now somebody else's.
    [cookie] = await page.context.cookies()
    await harness.call(guest, "AccountService/SignIn", name=owner.name, password=PASSWORD)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await eventually(lambda: device.phone is None)
    await expect(guest.button("Хабарламаларды қосу")).to_be_visible()
    assert await device.shown() == []
    await page.context.add_cookies([cookie])
    assert (await known())["addresses"] == []
