"""The ways to play, and what the table tells the ears, the hand and a screen reader."""

import asyncio
import re
from contextlib import asynccontextmanager

from playwright.async_api import expect

from kozel.v1.lobby_pb2 import OpenTableRequest
from kozel_client import Client
from tests.browser.api_players import play
from tests.browser.harness import NO_CLOCK, all_do, leader_first
from tests.browser.person import DESKTOP, LANDSCAPE, MATCH_OVER, MY_TURN, PHONE, READY, ROUND_OVER, Person

SHORT = {"target": 25, "threshold": 0}
# The browser's own functions still run; these only count the calls.
COUNT_SIGNALS = """() => {
  window.signals = { sounds: 0, buzzes: 0, locks: 0 };
  const count = (owner, method, signal) => {
    const real = owner[method];
    owner[method] = function (...given) { signals[signal]++; return real.apply(this, given); };
  };
  count(AudioScheduledSourceNode.prototype, "start", "sounds");
  count(navigator, "vibrate", "buzzes");
  count(navigator.wakeLock, "request", "locks");
}"""
# A tip is shown only once, so whatever interrupts a turn may take it away before the test has looked.
COLLECT_TIPS = """() => {
  window.tips = [];
  const look = () => tips.push(...[...document.querySelectorAll(".tip p")].map((tip) => tip.textContent));
  new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


@asynccontextmanager
async def three_wait_for_a_fourth(harness, **rules):
    """Yields the link to their table."""
    async with Client(harness.url) as host, Client(harness.url) as left, Client(harness.url) as across:
        others = [host, left, across]
        for client, name in zip(others, ("Бауыржан", "Ольга", "Марат"), strict=True):
            await client.sign_in_as_guest(name)
        table = (await host.call(OpenTableRequest(rules=rules, clock=NO_CLOCK._asdict()))).table
        for seat in (1, 2):
            await others[seat].take_seat(table.id, seat)
        playing = [asyncio.create_task(play(client, table.id)) for client in others]
        try:
            yield f"/t/{table.id}"
        finally:
            for task in playing:
                task.cancel()
            await asyncio.gather(*playing, return_exceptions=True)


async def middle_of(locator):
    box = await locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


async def slide(person: Person, start, end, halfway=None):
    finger = await person.page.context.new_cdp_session(person.page)
    halfway = halfway or {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    for kind, points in (("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])):
        await finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        await person.page.evaluate("new Promise(requestAnimationFrame)")
    await finger.detach()


async def test_a_newcomer_sits_down_in_two_taps_and_plays_a_match_by_touch(harness):
    person = await harness.person("kk-KZ", has_touch=True, is_mobile=True)
    page = person.page
    async with three_wait_for_a_fourth(harness, **SHORT) as link:
        await page.goto(link)
        await page.evaluate(COLLECT_TIPS)
        await expect(page.locator("button.chair")).to_be_in_viewport(ratio=1)
        await page.locator("input[name=name]").tap()
        await page.keyboard.type(person.name)
        await page.locator("button.chair").tap()

        turns = 0
        while (found := await person.first_of(MATCH_OVER, f"{MY_TURN} .fits", READY)) != MATCH_OVER:
            if found == READY:
                await page.evaluate("(ready) => document.querySelector(ready)?.click()", READY)
                continue
            turns += 1
            if turns == 1:
                assert any(tip.startswith("Жарық тасты екі рет") for tip in await page.evaluate("tips"))
            else:
                await expect(page.locator(".tip p")).to_have_count(0)
            tile = page.locator(f".hand [value='{await page.locator('.fits').first.get_attribute('value')}']")
            await tile.tap()
            if turns in (1, 2):
                await person.screenshot(f"touch-{turns}-kk-360")
            if turns == 2:
                await page.set_viewport_size(LANDSCAPE)
                await person.screenshot("touch-kk-640")
                await page.set_viewport_size(PHONE)
            real_choice = await page.locator(".choices > .primary").count() > 1
            await (page.locator(".end:enabled").last if real_choice else tile).tap()
            await expect(page.locator(".laid.pending")).to_have_count(0)
    await person.screenshot("touch-over-kk-360")
    await expect(page.locator(".open-hands .horns")).to_have_count(2)


async def test_a_tile_is_dragged_to_the_table_and_a_slip_plays_nothing(harness):
    people = [await harness.person(has_touch=True) for _ in range(2)]
    leader, other = await leader_first(await harness.seat(people))
    start = await middle_of(leader.page.locator(".fits"))
    await slide(leader, start, {"x": start["x"] + 6, "y": start["y"] - 60})
    await slide(leader, start, await middle_of(leader.page.locator(".plate.across .portrait")))
    await expect(leader.page.locator(".laid, .carried")).to_have_count(0)
    await slide(leader, start, await middle_of(leader.page.locator(".board-top")))
    await expect(other.page.locator(".laid")).to_have_count(1)

    await other.first_of(".hand .fits")
    ends = other.page.locator(".end")
    await slide(other, await middle_of(other.page.locator(".fits").first), await middle_of(ends.first))
    tiles = leader.page.locator(".laid")
    await expect(tiles).to_have_count(2)
    laid, lead = [await middle_of(leader.page.locator(one)) for one in (".laid.latest", ".laid:not(.latest)")]
    assert laid["x"] < lead["x"]


async def test_a_thumb_that_overshoots_while_ordering_the_hand_in_landscape_plays_nothing(harness):
    people = [await harness.person(has_touch=True) for _ in range(2)]
    leader, other = await leader_first(await harness.seat(people))
    page = leader.page
    await page.set_viewport_size(LANDSCAPE)
    tile, first = page.locator(".fits"), await middle_of(page.locator(".hand button").first)
    lead, board = await tile.get_attribute("value"), await page.locator(".board-top").bounding_box()
    await slide(leader, await middle_of(tile), await middle_of(page.locator(".hand button").nth(3)))

    just_over_the_board = {"x": first["x"], "y": board["y"] + board["height"] - 2}
    await slide(leader, await middle_of(tile), just_over_the_board, {**first, "y": first["y"] - 38})
    assert (await leader.hand())[0] == lead
    await slide(leader, await middle_of(tile), await middle_of(page.locator(".board-top")))
    await expect(other.page.locator(".laid")).to_have_count(1)


async def test_one_tap_is_enough_for_whoever_asks_for_that(harness):
    leader, other = await leader_first(await harness.table_of(2))
    await leader.choose_from_menu("Settings")
    await leader.field("One tap lays a tile").check()
    await leader.button("Close").click()
    await leader.page.locator(".fits").click()
    await expect(other.page.locator(".laid")).to_have_count(1)


async def test_a_whole_match_is_played_by_keyboard_alone_and_told_to_a_screen_reader(harness):
    person = await harness.person(viewport=DESKTOP)
    page, keys = person.page, person.page.keyboard
    async with three_wait_for_a_fourth(harness, **SHORT) as link:
        await page.goto(link)
        await person.first_of("button.chair")
        while not await page.locator("input[name=name]:focus").count():
            await keys.press("Tab")
        await keys.type(person.name)
        await keys.press("Tab")
        await keys.press("Enter")

        await person.first_of(".fits:focus")
        await expect(page.get_by_role("log")).to_contain_text(re.compile("Your (turn. The ends: |lead)"))
        hand, tile = await person.hand(), await page.locator(":focus").get_attribute("value")
        away, back = ("ArrowLeft", "ArrowRight") if hand.index(tile) else ("ArrowRight", "ArrowLeft")
        await keys.press(away)
        await expect(page.locator(":focus")).not_to_have_attribute("value", tile)
        await keys.press(back)
        await expect(page.locator(":focus")).to_have_accessible_name(f"{tile}, fits")
        await keys.press(f"Shift+{away}")
        assert await person.hand() != hand

        ready_for_enter = ":is(.fits, .choices > .primary, .ready:enabled):focus"
        while await person.first_of(MATCH_OVER, ready_for_enter) != MATCH_OVER:
            await keys.press("Enter")
            await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    await expect(page.locator("h2:focus .goats")).to_be_visible()
    log = page.get_by_role("log")
    await expect(log).to_contain_text(re.compile(r"(Ольга|Марат|Бауыржан)(: \d-\d| knocks)"))
    await expect(log).to_contain_text(re.compile(r"We: \d+.*They: \d+.*The goats: "))


async def test_going_offline_and_back_keeps_the_hand_and_tells_what_was_missed(harness):
    people = await harness.table_of(3)
    leader = (await leader_first(people))[0]
    second, traveller = (people[(people.index(leader) + after) % 3] for after in (1, 2))
    page, tiles = traveller.page, traveller.page.locator(".hand button")
    traveller.foreseen += ["WebSocket connection", "ERR_INTERNET_DISCONNECTED"]
    await tiles.nth(0).drag_to(tiles.nth(3))
    await tiles.nth(5).click()
    arranged = await traveller.hand()
    await page.evaluate("window.neverReloaded = true")

    await page.context.set_offline(True)
    await traveller.sees("Reconnecting")
    await leader.move()
    while await second.first_of(MY_TURN, ".plate.left[aria-current=true]") == MY_TURN:
        await second.move()
    await expect(page.locator(".laid")).to_have_count(0)
    await page.context.set_offline(False)

    missed = page.locator(".missed")
    await expect(missed).to_contain_text(re.compile(f"While you were away: .*{second.name}"))
    await traveller.screenshot("missed-360")
    assert (await traveller.hand())[:7] == arranged
    await expect(page.locator(".hand [aria-pressed=true]")).to_have_attribute("value", arranged[5])
    assert await page.evaluate("neverReloaded")
    await missed.get_by_role("button").click()
    await expect(page.locator(".missed, .notice")).to_have_count(0)


async def test_the_turn_is_heard_felt_and_seen_unless_that_is_switched_off(harness):
    keen, quiet = people = [await harness.person("kk-KZ"), await harness.person("kk-KZ")]
    for person in people:
        await person.page.add_init_script(f"({COUNT_SIGNALS})()")
    await quiet.page.goto("/")
    await quiet.button("Мәзір").click()
    await quiet.page.get_by_text("Баптаулар").click()
    await quiet.screenshots("comfort")
    for name in ("sound", "vibration", "title", "awake", "motion", "largeTiles"):
        await quiet.page.locator(f"[name={name}]").click()
    await harness.seat(people)
    titles = {keen: set(), quiet: set()}

    async def round_of(person: Person) -> None:
        await person.page.locator(".board").click()
        while await person.first_of(ROUND_OVER, ".fits") != ROUND_OVER:
            await person.page.evaluate(
                "new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))"
            )
            if person is quiet and not titles[quiet]:
                await quiet.screenshot("large-tiles-kk-360")
            titles[person].add((await person.page.title())[0])
            await person.page.locator(".fits").first.click()
            await person.page.locator(".choices > .primary").first.click()

    await all_do(people, round_of)
    assert "●" in titles[keen] - titles[quiet]

    assert all((await keen.page.evaluate("signals")).values())
    assert not any((await quiet.page.evaluate("signals")).values())
