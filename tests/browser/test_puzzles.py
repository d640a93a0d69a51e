"""Puzzles as a visitor meets them, and while waiting for a table."""

import re

from playwright.async_api import expect

from kozel_client import Client
from tests.puzzles.solving import shipped

ATTEMPT = "**/AttemptPuzzle"
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


def plain_puzzle():
    """Returns one in which each move has a tile of its own, so that a tap on the tile chooses it."""
    for puzzle in shipped():
        laid = [one.tile for option in puzzle.options for one in option.candidate.action.placements]
        if puzzle.moves and len(set(laid)) == len(laid) == len(puzzle.options):
            return puzzle, laid
    raise AssertionError("no shipped puzzle is plain")


async def lay(person, tile):
    await person.page.locator(f".hand button[value='{tile}']").click()
    await person.page.locator(".choices > .primary").click()


async def test_a_visitors_attempt_outlasts_a_lost_connection_and_a_reload_and_counts_once(harness):
    visitor, (puzzle, [right, *_, wrong]) = await harness.person(), plain_puzzle()
    page = visitor.page
    visitor.foreseen.append("ERR_FAILED.*/AttemptPuzzle$")
    await page.goto(f"/puzzles/{puzzle.id}")
    await visitor.sees("Your puzzle rating: 1500")

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route(ATTEMPT, lose_the_answer)
    await lay(visitor, wrong)
    await visitor.sees("Your move is saved")
    await page.reload()
    await visitor.sees("Your move is saved")
    await page.unroute_all(behavior="ignoreErrors")
    await visitor.sees(re.compile(r"Your puzzle rating: 14\d\d \(−\d+\)"))
    await expect(page.locator(".candidates")).to_have_count(0)

    # The answer is marked only in the last position, so showing it brings the board back there.
    await visitor.button("Previous move").click()
    await visitor.button("Show the answer").click()
    await expect(page.locator(f".hand [value='{right}'] [data-marks=better]")).to_be_visible()

    await visitor.button("Try again").click()
    await lay(visitor, right)
    await visitor.sees("Right! That is the best move.")
    await visitor.sees("Only the first try counts")
    await visitor.sees(f"You: {right}")
    await expect(page.locator(".plate .name")).to_have_text(["Left", "Partner", "Right"])
    await expect(page.locator(".candidates tbody tr")).to_have_count(len(puzzle.options))
    await visitor.screenshot("puzzle-solved")

    await visitor.link("Next puzzle").click()
    await page.wait_for_url(re.compile(rf"/puzzles/(?!{puzzle.id})\w{{10}}$"))
    await visitor.sees(re.compile(r"Your puzzle rating: 14\d\d$"))

    # Another tab makes a guest, who takes the rating over, and then signs out.
    await harness.call(visitor, "AccountService/SignInAsGuest", name=visitor.name)
    async with page.expect_response("**/GetPuzzle"):
        await page.evaluate(COME_BACK)
    await visitor.sees(re.compile(r"Your puzzle rating: 14\d\d$"))
    await visitor.button("Share").click()
    visitor.foreseen.append("401.*/GetInbox$")
    await harness.call(visitor, "AccountService/SignOut")
    await page.evaluate(COME_BACK)
    await visitor.sees("Your puzzle rating: 1500")
    await expect(page.locator("dialog")).to_have_count(0)


async def test_the_start_of_the_match_takes_a_player_from_a_puzzle_to_the_table(harness):
    host = await harness.person()
    await harness.call(host, "AccountService/SignInAsGuest", name=host.name)
    table_id = (await harness.call(host, "LobbyService/OpenTable", rules={"players": 2}))["table"]["id"]
    await host.page.goto(f"/t/{table_id}")
    await host.link("Solve puzzles").click()
    await host.page.wait_for_url(re.compile(r"/puzzles/\w{10}$"))
    await host.page.reload()
    await expect(host.button("To the table")).to_be_visible()
    async with Client(harness.url) as friend:
        await friend.sign_in_as_guest("Марат")
        await friend.take_seat(table_id, 1)
        await host.page.wait_for_url(f"/t/{table_id}")
        await host.first_of(".table")
