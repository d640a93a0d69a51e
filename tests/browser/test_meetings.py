from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from tests.browser.push import PushDevice
from tests.meetings.booking_driver import BookingDriver


async def test_a_table_is_booked_joined_and_played_at_its_time(harness, stack, push_service):
    host = await harness.person(timezone_id="Asia/Almaty")
    guest = await harness.person(timezone_id="Asia/Dubai")
    device = await PushDevice.of(guest, push_service)
    await host.page.goto("/")
    await host.page.locator("a[href='/new']").click()
    await host.page.locator("input[name=name]").fill(host.name)
    await host.page.locator(".presets [value=two]").click()
    await host.button("Book for a time").click()
    await host.page.locator("[name=day]").select_option(index=3)
    await host.field("Hour").select_option("19")
    await host.field("Minutes").select_option("30")
    await host.button("Book the table").click()
    await host.sees("Your seat is booked.")
    weekday = f"{datetime.now(ZoneInfo('Asia/Almaty')) + timedelta(days=3):%A}"
    await host.screenshot("booking")
    async with host.page.expect_download() as calendar:
        await host.link("Add to my calendar").click()
    assert "T143000Z" in (await (await calendar.value).path()).read_text()
    link = host.page.url

    await guest.page.goto(link)
    await guest.sees("at 18:30")
    await guest.page.locator("input[name=name]").fill(guest.name)
    await guest.button("I will come").click()
    await guest.button("Turn on notifications").click()
    await guest.sees("We will call you when it is time.")
    await guest.page.goto("about:blank")
    await host.link("Play").click()
    await expect(host.page.get_by_role("link", name=f"{weekday} at 19:30")).to_contain_text("Coming: 2 of 2")

    booking = BookingDriver(stack, link.rpartition("/")[2])
    await booking.step(minutes_after_start=-15)
    assert (await device.receive()).title == "Your game is soon"
    await booking.step(minutes_after_start=0)
    await host.button("Sit down").click()
    await host.first_of(".chair.taken")
    await booking.step()
    await device.tap(await device.receive())
    assert len(await host.hand()) == len(await guest.hand()) == 7


async def test_one_tap_on_an_evening_that_is_on_starts_a_search(harness):
    visitor = await harness.person()
    await harness.call(visitor, "AccountService/SignInAsGuest", name=visitor.name)
    await visitor.page.goto("/")
    await visitor.page.get_by_role("link", name="On until").click()
    await visitor.button("Stop looking").click()
    await visitor.sees("On until")
