"""A pair that does not come forfeits, unless an outage of ours covers the deadline."""

import asyncio
import time

import pytest

from kozel.v1 import tournament_pb2 as pb
from tests.community.tournament_driver import answer_call, organise
from tests.community.users import pair_up, users
from tests.refusals import refusal
from tests.stack import down


@pytest.fixture(scope="module")
def site(quick_stack):
    """Two minutes to come to the table last 6 s."""
    return quick_stack


@pytest.mark.parametrize("part", ["redis-0", "table-0", "gateway-0"])
async def test_nobody_forfeits_while_a_part_is_down_but_a_no_show_still_does(site, part):
    async with users(site, 9) as [organiser, *people]:
        tournament = await organise(organiser, rounds=1, break_seconds=0, no_show_minutes=2)
        for one, other in zip(people[0::2], people[1::2], strict=True):
            await tournament.enter(one, await pair_up(one, other))
        started = await tournament.do(start=True)
        await asyncio.gather(*map(answer_call, people[:2]))
        async with down(site, part):
            await asyncio.sleep(started.rounds[0].arrive_by.ToMilliseconds() / 1000 + 2 - time.time())

        by_id = {person.id: person for person in people}
        [game] = (game for game in started.rounds[0].games if 1 in game.entries)
        four = [by_id[one.id] for entry in game.entries for one in started.entries[entry - 1].pair.players]
        await asyncio.gather(*map(answer_call, four))

        after = await tournament.until(lambda now: any(game.decision for game in now.rounds[0].games))
        outcomes = {1 in game.entries: (game.started, game.decision) for game in after.rounds[0].games}
        assert outcomes == {True: (True, pb.DECISION_UNSPECIFIED), False: (False, pb.DECISION_FORFEIT)}
        await tournament.do(cancel=True)


async def test_a_pair_that_does_not_come_forfeits_by_itself(site):
    async with users(site, 4) as people:
        tournament = await organise(people[0], break_seconds=0, no_show_minutes=2)
        await tournament.add(*people[:2])
        await tournament.add(*people[2:])
        await tournament.do(start=True)
        tables = await asyncio.gather(*map(answer_call, people[:3]))
        final = await tournament.until(lambda now: now.state == pb.TOURNAMENT_STATE_FINISHED)
        assert (final.rounds[0].games[0].winner, final.entries[1].state) == (1, pb.ENTRY_STATE_ABSENT)
        assert await refusal(people[0].table(tables[0].id)) == "not_found"
        assert list((await people[3].inbox()).tournament_calls) == []
