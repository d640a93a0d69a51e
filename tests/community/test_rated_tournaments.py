"""What a rated tournament does to ratings, and what its organiser cannot."""

import asyncio

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.rating_pb2 import VERDICT_LEFT, VERDICT_LOST, VERDICT_SPARED, VERDICT_WON, GetProfileRequest
from tests.arrangements.driver import ArrangementDriver
from tests.community.tournament_driver import answer_call, organise
from tests.community.users import pair_up, resign, sql, users
from tests.refusals import reason


async def rated_matches(reader, **whose):
    profile = await reader.call(GetProfileRequest(**whose))
    return [(chart.rating.matches, chart.rating.points > 1500) for chart in profile.charts]


async def verdicts(reader, table_id):
    [summary] = [one async for one in reader.history() if one.match_id == table_id]
    return {change.subject_id: change.verdict for change in summary.rating_changes}


async def begin_match(tournament, people):
    table_id = (await asyncio.gather(*map(answer_call, people)))[0].id
    await tournament.until(lambda now: now.rounds[-1].games[0].started)
    return table_id


async def test_ratings_follow_the_table_whatever_an_organiser_who_is_losing_does(site):
    async with users(site, 5) as [organiser, partner, rival, replaced, substitute]:
        ours, theirs = await pair_up(organiser, partner), await pair_up(rival, replaced)
        tournament = await organise(organiser, rated=True, rules={}, rounds=1, break_seconds=0)
        await tournament.enter(organiser, ours)
        await tournament.enter(rival, theirs)
        await tournament.do(start=True)
        place = [one.id for one in (await tournament.get()).entries[1].pair.players].index(replaced.id)
        await tournament.do(substitute={"entry": 2, "partner": place, "player": {"id": substitute.id}})
        four = [organiser, partner, rival, substitute]
        our_win = {"round": 1, "entries": [1, 2], "score": [0, 101]}

        first = await begin_match(tournament, four)
        assert await reason(tournament.do(result=our_win)) == "rated_match_in_play"
        await organiser.call(pb.WithdrawEntryRequest(tournament_id=tournament.id))
        await resign(first, [organiser, partner])
        lost = dict.fromkeys([organiser.id, partner.id, ours.id], VERDICT_LOST)
        assert await verdicts(rival, first) == lost | {rival.id: VERDICT_WON, substitute.id: VERDICT_WON}
        await tournament.until(lambda now: now.state == pb.TOURNAMENT_STATE_FINISHED)

        assert (await tournament.do(result=our_win)).rounds[0].games[0].winner == 1
        await tournament.do(admit=1)
        await tournament.do(reopen={"round": 1, "entries": [1, 2]})
        assert await rated_matches(rival, pair_id=ours.id) == [(1, False)]

        second = await begin_match(tournament, four)
        await tournament.do(cancel=True)
        assert sql(site, "SELECT called_off FROM lobby.tables WHERE id = :id", id=second) == [(False,)]
        await resign(second, [organiser, partner])
        assert await rated_matches(rival, pair_id=ours.id) == [(2, False)]
        assert await rated_matches(rival, player_id=substitute.id) == [(2, True)]
        assert await rated_matches(rival, player_id=replaced.id) == []
        assert await rated_matches(rival, pair_id=theirs.id) == []


@pytest.mark.parametrize("round_days", [0, 7])
async def test_somebody_who_entered_alone_is_spared_when_their_partner_leaves(site, round_days):
    async with users(site, 4) as people:
        settings = {"rules": {}, "rounds": 1, "break_seconds": 0, "partners": pb.PARTNERS_CHANGING}
        tournament = await organise(people[0], rated=True, round_days=round_days, **settings)
        for person in people:
            await tournament.add(person)
        drawn = await tournament.do(start=True)
        by_id = {person.id: person for person in people}
        if round_days:
            [game] = drawn.rounds[0].games
            arranged = ArrangementDriver(site, game.arrangement_id)
            await arranged.propose(people[game.entries[0] - 1])
            table_id = (await arranged.answer(people[game.entries[1] - 1])).table_id
            for person in people:
                await person.take_seat(table_id, 0)
        else:
            table_id = await begin_match(tournament, people)
        seated = [place.player.id for place in (await people[0].table(table_id)).places]
        await resign(table_id, [by_id[seated[0]]], leavers=[by_id[seated[2]]])
        expected = [VERDICT_SPARED, VERDICT_WON, VERDICT_LEFT, VERDICT_WON]
        assert await verdicts(people[0], table_id) == dict(zip(seated, expected, strict=True))
