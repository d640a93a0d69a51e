from playwright.async_api import expect

from tests.browser.person import DESKTOP, MY_TURN
from tests.system.playing import live_match

PLAY_ON = "Play on from here against bots"


async def test_a_visitor_plays_on_from_a_replay_and_then_from_another_position(harness):
    async with live_match(harness.url, turn_seconds=0) as match:
        await match.finish()
        first = (await match.clients[0].replay(match.id, wait=True)).rounds[0]
    made, seat = next(
        (made, move.seat) for made, move in enumerate(first.moves) if made > 3 and move.action.placements
    )
    laid = {
        "-".join(sorted(one.tile.split("-"))) for move in first.moves[:made] for one in move.action.placements
    }
    person = await harness.person()
    page = person.page

    await page.goto(f"/matches/{match.id}/1/{made}?seat={seat}")
    await person.button(PLAY_ON).click()
    await person.field("Your name").fill(person.name)
    await person.screenshot("play-on-name-360")
    await person.button("Play").click()
    await person.first_of(f".table {MY_TURN}")
    assert set(await person.hand()) == set(first.showdown.dealt[seat].tiles) - laid
    await expect(person.button("Hint")).to_be_visible()
    await person.choose_from_menu("Played on from a replay: deals not checked")
    await person.sees("another match, whose players made those moves")
    await person.screenshot("play-on-deal-360")
    await page.keyboard.press("Escape")
    await page.set_viewport_size(DESKTOP)
    await person.sees("↑ from another match")
    await person.screenshot("play-on-table-1280", audit=False)
    abandoned_id = page.url.rpartition("/")[2]

    await page.goto(f"/matches/{match.id}/1/0?seat={first.leader}")
    await person.sees("This ends the practice match that you have not finished.")
    await person.button(PLAY_ON).click()
    await person.first_of(f".table {MY_TURN}")
    assert set(await person.hand()) == set(first.showdown.dealt[first.leader].tiles)

    await page.goto(f"/matches/{abandoned_id}/1/1")
    await person.sees("Played on from a replay: deals not checked")
    await person.sees("(from another match)")
