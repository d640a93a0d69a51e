"""Winners-stay through the public API, with real tables."""

import asyncio
import csv

from kozel.v1 import tournament_pb2 as pb
from tests.community.tournament_driver import answer_call, organise, play_own_match
from tests.community.users import sql, users


async def test_six_who_came_alone_take_turns_at_an_online_table(site):
    async with users(site, 7) as [organiser, *people]:
        tournament = await organise(
            organiser, format="FORMAT_WINNERS_STAY", partners="PARTNERS_DRAWN", break_seconds=0
        )
        await tournament.do(start=True)
        for person in people:
            entered = await person.call(pb.EnterTournamentRequest(tournament_id=tournament.id))
            assert entered.entry.state == pb.ENTRY_STATE_IN
        assert (await tournament.get()).line.waiting == [5, 6]
        await asyncio.gather(*map(play_own_match, people[:4]))

        now = await tournament.until(lambda now: len(now.rounds[0].games) == 2)
        first, second = now.rounds[0].games
        winners, losers = ([1, 2], [3, 4]) if first.winner == 1 else ([3, 4], [1, 2])
        assert (first.decision, now.line.waiting) == (pb.DECISION_PLAYED, losers)
        table = await answer_call(people[4])
        names = [(place.player.name or place.kept_for.name) for place in table.places]
        assert table.id == second.table_id
        assert {frozenset(names[::2]), frozenset(names[1::2])} == {
            frozenset(people[number - 1].name for number in side) for side in (winners, [5, 6])
        }

        await people[5].call(pb.WithdrawEntryRequest(tournament_id=tournament.id))
        now = await tournament.get()
        assert sorted(now.line.tables[0].seats) == sorted([*winners, 5, losers[0]])
        assert (await answer_call(people[losers[0] - 1])).id == now.rounds[0].games[2].table_id
        assert not (await people[5].inbox()).tournament_calls

        final = await tournament.do(finish=True)
        assert not (await people[4].inbox()).tournament_calls
        sheet = await organiser.fetch_text(f"/tournaments/{tournament.id}/standings.csv?lang=en")

    assert final.state == pb.TOURNAMENT_STATE_FINISHED
    assert [row[:5] for row in csv.reader(sheet.lstrip("\ufeff").splitlines())] == [
        ["Place", "Name", "Wins", "Losses", "Most wins in a row"],
        *(["1", people[number - 1].name, "1", "0", "1"] for number in winners),
        *(["2", people[number - 1].name, "0", "1", "0"] for number in losers),
        ["", people[4].name, "0", "0", "0"],
    ]
    tables = sql(site, "SELECT id FROM lobby.tables WHERE tournament_id = :id", id=tournament.id)
    assert tables == [(first.table_id,)]
    assert sql(site, "SELECT format FROM lobby.tournaments WHERE id = :id", id=tournament.id) == [(2,)]
