"""From a lost match, through its review, to a puzzle."""

import json
import re

import pytest
from playwright.async_api import expect

from kozel.internal.v1.events_pb2 import MatchResult
from tests.browser.person import LANDSCAPE, MATCH_OVER, MY_TURN, PHONE
from tests.puzzles.solving import stored
from tests.rating.replica import running_replica
from tests.rating.results import summary

# After these moves seat 0 holds 3-3 and 6-6, and the ends are 6 and 3. Both together go out, whatever the bot
# thinks of anything else. With 3-3 alone the next seat goes out, and the lone 6-6 loses the match.
TARGET = 50
HANDS = [
    "5-6 4-6 6-6 3-3 0-4 1-2 0-1",
    "3-4 1-3 4-4 1-1 3-6 1-6 0-3",
    "2-2 0-0 3-5 5-5 2-5 2-4 0-2",
    "2-3 4-5 0-6 0-5 2-6 1-4 1-5",
]
MOVES = """
    1 1-1, 2 knock, 3 L:1-4, 0 R:1-2, 1 L:4-4, 2 R:2-5, 3 L:4-5, 0 R:5-6, 1 R:1-6, 2 L:5-5, 3 L:0-5,
    0 L:0-4, 1 R:1-3, 2 R:3-5, 3 R:1-5, 0 L:4-6, 1 L:3-6, 2 knock, 3 L:2-3, 0 R:0-1, 1 R:0-3,
    2 L:0-2, 3 L:0-6
"""
BEFORE = [move.strip() for move in MOVES.split(",")]
GIVES_AWAY = "[data-marks], .why, .candidates, .known, .open-hands, a[href^='/puzzles']"


@pytest.fixture(scope="module")
def stack(quick_stack):
    return quick_stack


async def table_before_the_mistake(harness, stack, person):
    """A real deal cannot be chosen, so the person plays on from an archived match."""
    round_ = {"hands": [hand.split() for hand in HANDS], "moves": [*BEFORE, "0 R:3-3", "1 R:3-4"]}
    record = {"format": "kozel-match/1", "rules": {"target": TARGET}, "clock": {}, "rounds": [round_]}
    source = summary([""] * 4, goats=(0,), rated=False, practice=True, target=TARGET)
    async with running_replica(stack.postgres_url) as rating:
        await rating.archive.add([MatchResult(summary=source, record=json.dumps(record))])
    await harness.call(person, "AccountService/SignInAsGuest", name=person.name)
    position = {"match_id": source.match_id, "round": 1, "moves": len(BEFORE), "seat": 0}
    return (await harness.call(person, "LobbyService/PlayOn", **position))["table"]["id"]


async def lay(person, first, *doubles, end=0, face_down=()):
    page = person.page
    await page.locator(f".hand button[value='{first}']").click()
    for tile in doubles:
        await person.button(f"+ {tile}").click()
    for tile in face_down:
        await page.locator(".closing").get_by_label(tile).check()
    await page.locator(f".end[value='{end}']" if end and not doubles else ".choices > .primary").first.click()


async def marks(page):
    """Returns the marks on the hand's tiles, and on the ends by their suits."""
    found = await page.locator("[data-marks]").evaluate_all(
        "rings => rings.map(ring => [ring.closest('button').ariaLabel, ring.dataset.marks])"
    )
    return dict(found)


async def test_a_lost_match_leads_through_a_retried_mistake_to_a_solved_puzzle(harness, stack):
    person = await harness.person()
    page = person.page
    match_id = await table_before_the_mistake(harness, stack, person)
    await page.goto(f"/t/{match_id}")
    await person.first_of(MY_TURN)
    await lay(person, "3-3")
    await expect(page.locator(MATCH_OVER)).to_contain_text(person.name)
    await person.screenshot("study-1-lost-360", audit=False)

    await person.link("Review").click()
    # The bot may first have to load its search, or on a new machine to compile it.
    await expect(page.locator(".mistakes li")).to_have_count(1, timeout=300_000)
    await expect(page.locator(".mistakes")).to_contain_text("Round 1, move 24")
    await expect(page.locator(".review")).not_to_contain_text(re.compile(r"\d-\d"))
    assert await person.hand() == sorted(HANDS[0].split())
    await expect(page.locator(".open-hands")).to_have_count(0)
    await person.screenshot("study-2-review-360")

    await person.link("Find the better move").click()
    await person.sees("There was a better move here.")
    await expect(page.locator(GIVES_AWAY)).to_have_count(0)
    await person.screenshot("study-3-try-360", audit=False)
    # On its side, the phone shows a full hand with no scrolling.
    await page.set_viewport_size(LANDSCAPE)
    await page.locator(".board-steps button").first.dispatch_event("click")
    await expect(page.locator(".hand button").nth(6)).to_be_in_viewport(ratio=1)
    await page.locator(".board-steps button").last.dispatch_event("click")
    await page.set_viewport_size(PHONE)
    await lay(person, "3-3")
    await person.sees("That is the move that was played.")
    assert await marks(page) == {"3-3, fits": "played", "End 3": "played"}
    await lay(person, "3-3", "6-6")
    await person.sees("Right! That is the best move.")
    await person.sees("The best move takes you out at once.")
    await expect(page.locator(".candidates tbody tr")).to_have_count(3)
    await expect(page.locator(".why li").first).to_contain_text("100%")
    await expect(page.locator(".known li").nth(1)).to_contain_text("Has no")
    await person.screenshot("study-4-found-360")

    await person.link("Puzzles").click()
    await page.wait_for_url(re.compile(r"/puzzles/\w{10}"))
    puzzle = stored(re.search(r"/puzzles/(\w+)", page.url)[1])
    laid = puzzle.options[0].candidate.action.placements
    face_down = [one.tile for one in laid if one.face_down]
    await lay(person, *(one.tile for one in laid), end=laid[0].end, face_down=face_down)
    await person.first_of(".puzzle[data-stage=solved]")
    await person.screenshot("study-5-puzzle-360", audit=False)

    # A tap on a mistake marks both moves, and the seat that made it is the one to move.
    await page.goto(f"/matches/{match_id}/review")
    await page.locator(".mistakes a").first.click()
    await page.reload()
    await person.sees("Played: 3-3")
    # This move was made at the real table, which timed it.
    await expect(page.locator(".move-time")).to_have_text(re.compile(r"in \d.* s"))
    both = "played better"
    assert await marks(page) == {"3-3": both, "End 3": both, "6-6": "better", "End 6": "better"}
    await expect(page.locator(".plate[aria-current=true]")).to_have_class(re.compile(r"\bnear\b"))
    await person.field("Show the other hands").check()
    await expect(page.locator(".open-hands [aria-current=true]")).to_contain_text(person.name)
    await expect(page.locator(".open-hands").get_by_role("img", name="3-4")).to_be_visible()
    await page.go_back()
    await expect(page.locator(".mistakes li")).to_have_count(1)

    visitor = await harness.person()
    await visitor.page.goto(f"/matches/{match_id}/review/1/22")
    await visitor.sees("Whose play shall we look at?")
    await expect(visitor.page.locator(".hand, .open-hands")).to_have_count(0)
    await visitor.page.locator(".review-seats button").nth(1).click()
    await visitor.button("Next move").click()
    await visitor.page.wait_for_url(f"/matches/{match_id}/review/1/23?seat=1")
    await visitor.sees(f"{person.name} makes a mistake here.")
    assert await visitor.hand() == ["3-4"]
    await expect(visitor.page.locator("[data-marks], .candidates")).to_have_count(0)
