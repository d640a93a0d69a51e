from playwright.async_api import expect

from tests.browser.person import MATCH_OVER
from tests.community.tournament_driver import answer_call, organise
from tests.community.users import users


async def test_the_winners_of_a_game_that_the_organiser_decides_are_told_so(harness, stack):
    winner = await harness.account()
    async with users(stack, 3) as others:
        tournament = await organise(others[0], rounds=1, break_seconds=0)
        await tournament.add(winner, others[0])
        await tournament.add(*others[1:])
        await tournament.do(start=True)
        [game] = (await tournament.round(1)).games
        for other in others:
            await answer_call(other)
        await harness.call(winner, "LobbyService/TakeSeat", table_id=game.table_id)
        await winner.page.goto(f"/t/{game.table_id}")
        await winner.first_of(".table")
        await tournament.do(result={"round": 1, "entries": [1, 2], "winner": 1})

    await expect(winner.page.locator(MATCH_OVER)).to_contain_text(
        f"The win goes to {winner.name} and {others[0].name}"
    )
    await winner.screenshot("awarded-360")
    await winner.link("Replay").click()
    await winner.sees("The match was stopped by a decision in the tournament.")
    await winner.page.goto("/history")
    await expect(winner.page.locator(".summary .won")).to_have_text("Won")
    await winner.screenshot("awarded-history-360")
