import re

from playwright.async_api import expect

from kozel.v1 import moderation_pb2 as pb
from tests.browser.person import expect_in_sight
from tests.community.users import make_moderator, users
from tests.fair_play.archived import archive_feeding, archive_partners

# The matches are seeded, and these are enough to flag the two.
MATCHES = 9


async def account(harness):
    person = await harness.account()
    person.id = (await harness.call(person, "AccountService/GetMe"))["player"]["id"]
    return person


async def points_of(harness, person):
    profile = await harness.call(person, "RatingService/GetProfile", player_id=person.id)
    # Everybody begins at 1500, and with no rated match has no chart.
    return profile["charts"][0]["rating"]["points"] if profile["charts"] else 1500


async def test_a_reported_move_leads_through_the_evidence_to_a_refund(harness, stack):
    victim, moderator = await account(harness), await account(harness)
    make_moderator(stack, moderator)
    async with users(stack, 3) as [cheat, accomplice, other]:
        seats = [cheat.id, victim.id, accomplice.id, other.id]
        match_id = (await archive_partners(stack.postgres_url, seats, MATCHES))[-1]
        moves = (await cheat.replay(match_id)).rounds[1].moves
    number = next(number for number, move in enumerate(moves, 1) if move.seat == 0)
    lost = 1500 - await points_of(harness, victim)
    assert lost > 0

    await victim.page.goto(f"/matches/{match_id}/2/{number}")
    await victim.button("Report a move or the match").click()
    await expect(victim.page.get_by_label(f"Round 2, move {number}")).to_be_checked()
    await victim.field("More about it, if you wish").fill("Always into the partner's suit")
    await victim.screenshot("report-move")
    await victim.button("Send the report").click()
    await victim.sees("A moderator will look at it.")
    await victim.page.goto("/moderation/pairs")
    await victim.sees("This page is for moderators.")
    await victim.page.goto(f"/players/{victim.id}")
    slate = victim.page.get_by_text(re.compile(rf"\b{1500 - lost}\b"))
    await expect(slate.first).to_be_visible()

    page = moderator.page
    await page.goto("/moderation")
    report = page.locator(".report", has_text=cheat.name)
    await report.get_by_role("link", name=f"Round 2, move {number}").click()
    await moderator.sees(f"Move {number} of {len(moves)}")
    await page.go_back()
    finding = report.get_by_role("link", name="Flagged: very unlikely for honest partners")
    await expect(finding).to_contain_text(accomplice.name)
    await finding.click()

    await moderator.sees(re.compile(r"At most 1 honest pair in [\d,]{6,} ever gets a record like this"))
    await expect(page.get_by_role("img", name="The record has crossed the line")).to_be_visible()
    await moderator.screenshots("evidence")
    await page.get_by_text(re.compile(r"^\d+ more$")).click()
    telling = page.get_by_role("link", name="Tiles that then fit").last
    tile = re.search(r"\d-\d", await telling.locator("b").inner_text())[0]
    await telling.click()
    await expect(page.locator(".replay-caption")).to_contain_text(tile)
    await expect(page.locator(".open-hands")).to_be_visible()
    await expect_in_sight(page.locator(".replay-caption"))
    await page.go_back()
    await expect(telling).to_be_in_viewport()

    await moderator.button("Void matches…").click()
    await moderator.button(f"Void {MATCHES} matches").click()
    await moderator.sees(f"Voided: {MATCHES} matches")
    await expect(telling).to_contain_text("match voided")
    await victim.sees(f"You got back {lost} points")
    assert await points_of(harness, victim) == 1500
    await victim.page.keyboard.press("Escape")
    await expect(slate).to_have_count(0)
    await victim.page.get_by_role("link", name="Not counted for ratings").first.click()
    await expect(victim.page.locator(".table-rules")).not_to_contain_text(re.compile("rated", re.I))

    await moderator.button("Close the report").click()
    await moderator.button("Do it").click()
    await expect(report).to_have_count(0)
    await page.get_by_text(f"Mute or ban: {accomplice.name}").click()
    await moderator.button("Ban").click()
    await moderator.button("Do it").click()
    await moderator.button("Mark as dealt with").click()
    await expect(moderator.button("Put back on the list")).to_be_visible()
    await moderator.link("Pairs").click()
    await moderator.link("Already dealt with").click()
    await expect(page.get_by_role("link", name=cheat.name)).to_contain_text(
        f"{accomplice.name} · Banned until"
    )


async def test_a_moderator_sees_who_keeps_losing_to_whom(harness, stack):
    moderator = await account(harness)
    make_moderator(stack, moderator)
    async with users(stack, 4) as four:
        await archive_feeding(stack.postgres_url, [person.id for person in four])
    winner, feeder, *_ = four

    await moderator.page.goto("/moderation/feeding")
    card = moderator.page.locator(".report", has=moderator.page.get_by_role("heading", name=feeder.name))
    await expect(card.locator(".fed-winner", has_text=winner.name)).to_contain_text(
        "Lost 3, won 0 · resigned 3"
    )
    await card.get_by_text("Take a measure").click()
    await expect(card.get_by_role("button", name="Void matches…")).to_be_visible()
    await moderator.screenshot("feeding")
    await card.get_by_role("button", name="Mark as dealt with").click()
    await expect(card).to_have_count(0)
    await moderator.link("Log").click()
    await moderator.sees(f"Marked as dealt with: {feeder.name}")

    async with users(stack, 1, guests=True) as [colleague]:
        make_moderator(stack, colleague)
        await colleague.call(pb.ReportPlayerRequest(player_id=winner.id, reason=pb.REPORT_REASON_ABUSE))
        await moderator.link("Reports").click()
        card = moderator.page.locator(".report", has_text=winner.name)
        await card.get_by_role("button", name="Ban").click()
        listed = (await colleague.call(pb.ListReportsRequest())).reports
        [report] = [one for one in listed if one.player.id == winner.id]
        await colleague.call(pb.ModerateRequest(kind=pb.MEASURE_KIND_DISMISS, report_id=report.id))
    moderator.foreseen.append("404.*/Moderate$")
    async with moderator.page.expect_response("**/ListReports") as refreshed:
        await moderator.button("Do it").click()
    await (await refreshed.value).finished()
    await moderator.screenshot("report-closed-meanwhile")
    await moderator.sees("This report has been closed already.")
    await moderator.page.keyboard.press("Escape")
    await expect(card).to_have_count(0)
