import pytest
from playwright.async_api import expect
from redis import Redis

from tests.browser.harness import ONLINE, all_do
from tests.browser.person import MY_TURN
from tests.browser.push import PushDevice


async def find_a_game(person):
    await person.page.goto("/")
    await person.field("Your name").fill(person.name)
    await person.sees("Any game")
    await person.button("Find a game").click()


async def leave_the_site(harness, stack, person):
    """Spares the test the 45 s for which somebody who has gone still counts as online."""
    await person.page.goto("about:blank")
    player = (await harness.call(person, "AccountService/GetMe"))["player"]
    with Redis.from_url(stack.redis_url) as redis:
        redis.zrem(ONLINE, player["id"])


@pytest.mark.usefixtures("empty_site")
async def test_three_leave_the_site_a_fourth_arrives_and_all_four_play(harness, stack, push_service):
    *gone, fourth = people = [await harness.person() for _ in range(4)]
    devices = [await PushDevice.of(person, push_service) for person in gone]
    for count, person in enumerate(gone):
        await find_a_game(person)
        await person.sees("Only you so far" + (f" · we can call: {count}" if count else ""))
        await expect(person.page.get_by_text("You may close this page")).to_have_count(0)
        await person.button("Call me when there are enough").click()
        await person.page.get_by_role("button", name="In the next hour").click()
        await person.sees("You may close this page")
        if not count:
            await person.screenshot("call-me-360")
        await leave_the_site(harness, stack, person)

    await find_a_game(fourth)
    await fourth.sees("Once you confirm, we call those who are away.")
    assert not any(device.phone.calls for device in devices)
    await fourth.button("I am playing").click()
    await fourth.sees("Waiting for those we called")

    calls = [await device.receive() for device in devices]
    (path,) = {call.path for call in calls}
    for confirmed, (device, call) in enumerate(zip(devices, calls, strict=True), 1):
        await fourth.sees(f"Confirmed: {confirmed} of 4")
        await device.tap(call)
    table = path.replace("/call/", "/t/")
    await all_do(people, lambda person: person.page.wait_for_url(table))
    await all_do(people, lambda person: person.hand())
    for person in gone:
        await expect(fourth.page.locator(".plate", has_text=person.name)).not_to_contain_text("bot")
    (leader,) = [person for person in people if await person.page.locator(MY_TURN).count()]
    await leader.move()
    await expect(leader.page.locator(".hand button")).to_have_count(6)

    await gone[0].page.goto(path)
    await gone[0].page.wait_for_url(table)
    await fourth.page.context.clear_cookies()
    await fourth.page.goto(path)
    await fourth.sees("Open the link in the browser where you asked to be called")
