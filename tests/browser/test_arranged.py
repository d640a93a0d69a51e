from playwright.async_api import expect

from kozel.v1.tournament_pb2 import EnterTournamentRequest
from tests.arrangements.driver import ArrangementDriver, pass_deadline
from tests.browser.organising import organise, start
from tests.community.users import pair_up, users


async def test_a_pair_challenges_another_and_an_organiser_extends_and_decides_their_league_game(
    harness, stack
):
    me = await harness.account(timezone_id="Asia/Almaty")
    # The page learns so that its table has closed.
    me.foreseen.append(r"404.*/GetTable$")
    async with users(stack, 3) as [partner, *rivals]:
        invitation = await partner.invite("PAIR", name=me.name)
        await harness.call(me, "PeopleService/AnswerInvitation", invitation_id=invitation.id, accept=True)
        ours, theirs = (await partner.people()).pairs[0].pair, await pair_up(*rivals, "Медеу")

        await me.page.goto(f"/pairs/{theirs.id}")
        await me.button("Challenge to a game").click()
        await me.button("Send the challenge").click()
        await me.sees("Your pair has proposed to play")
        game = ArrangementDriver(stack, me.page.url.rpartition("/")[2])
        await me.link("Play").click()
        await game.propose(rivals[0])
        await me.button("Answer").click()
        await me.sees("They propose to play now.")
        await me.screenshot("challenge")
        await me.button("Agree").click()
        await me.first_of(".chair.taken")
        await game.call_off(rivals[1])
        await me.sees("The pair that was challenged has called the game off.")

        await organise(me, "Лига двора", "League")
        await me.page.locator("dialog form .primary").click()
        await me.page.wait_for_url("**/tournaments/*")
        league_id = me.page.url.rpartition("/")[2]
        for person, pair in ((partner, ours), (rivals[0], theirs)):
            await person.call(EnterTournamentRequest(tournament_id=league_id, pair_id=pair.id))
        await start(me)
        await me.button("Start the round").click()
        await expect(me.link("Propose a time")).to_be_visible()
        [plan] = [one for one in (await rivals[0].inbox()).arranged_games if one.tournament_id]
        game = ArrangementDriver(stack, plan.arrangement_id)
        await game.propose(rivals[0], 3600)
        await game.answer(partner)
        await pass_deadline(stack, league_id)
        await me.page.reload()
        await expect(me.button("Decide")).to_be_in_viewport(ratio=1)
        await me.button("Extend the round").click()
        await me.page.locator("dialog form .primary").click()
        await expect(me.button("Decide")).to_have_count(0)
        await me.button("The result at table 1").click()
        await me.sees("Times proposed: 1.")
        await me.page.locator("[name=winner]").select_option(label="Медеу")
        await expect(me.button("Save")).to_be_in_viewport(ratio=1)
        await me.button("Save").click()
        await me.sees("Your place: 2")
