import asyncio
import csv
import signal
import time
from collections import Counter
from contextlib import suppress

import pytest

from kozel.v1 import table_pb2, talk_pb2
from kozel.v1 import tournament_pb2 as pb
from kozel_client import RefusedError
from kozel_lobby.tournaments.play.games import games_of
from tests.community.tournament_driver import answer_call, organise, play_own_match
from tests.community.users import pair_up, seated, sql, sql_transaction, users
from tests.json_frames import ask, json_socket, next_with
from tests.refusals import refusal
from tests.stack import down
from tests.waiting import eventually


@pytest.fixture(scope="module")
def site(replicated_stack):
    """Several of these tests kill a process."""
    return replicated_stack


def in_twos(people):
    return list(zip(people[::2], people[1::2], strict=True))


async def with_pairs(organiser, people, **settings):
    tournament = await organise(organiser, **({"break_seconds": 0} | settings))
    for two in in_twos(people):
        await tournament.add(*two)
    return tournament


async def restart_lobbies(site):
    for lobby in ("lobby-0", "lobby-1"):
        await asyncio.to_thread(site.send_signal, lobby, signal.SIGKILL)
    await asyncio.to_thread(site.wait_ready, "lobby-0", "lobby-1")


# It plays 62 matches, which on a busy machine takes minutes.
@pytest.mark.timeout(600)
async def test_the_evening_24_pairs_five_rounds_two_latecomers_one_gone_home_a_wrong_result_and_a_crash(site):
    async with users(site, 53) as [organiser, *people]:
        couples = in_twos(people)
        pairs = await asyncio.gather(*(pair_up(*two) for two in couples))
        tournament = await organise(
            organiser, rounds=5, max_pairs=24, check_in_minutes=30, break_seconds=0, no_show_minutes=30
        )
        for (one, _), pair in zip(couples[:24], pairs, strict=False):
            assert (await tournament.enter(one, pair)).checked_in
        await tournament.do(start=True)
        present = people[:48]
        for number in range(1, 6):
            games = (await tournament.round(number)).games
            assert sum(bool(game.table_id) for game in games) == len(present) // 4
            if number in (1, 3):
                await tournament.do(pause=True)
            playing = asyncio.gather(*map(play_own_match, present))
            if number == 3:
                await tournament.until(lambda now: any(game.started for game in now.rounds[2].games))
                await restart_lobbies(site)
            await playing
            await tournament.until(
                lambda now, number=number: now.rounds[number - 1].state == pb.ROUND_STATE_DONE
            )
            if number == 1:
                latecomer = await tournament.enter(couples[24][1], pairs[24])
                assert latecomer.state == pb.ENTRY_STATE_WAITING
                await tournament.do(admit=latecomer.number)
                await tournament.add(*couples[25])
                present = people
            if number == 3:
                await people[0].call(pb.WithdrawEntryRequest(tournament_id=tournament.id))
                present = people[2:]
                wrong = (await tournament.get()).rounds[1].games[0]
                await tournament.do(result={"round": 2, "entries": wrong.entries, "score": wrong.score[::-1]})
            if number in (1, 3):
                await tournament.do(pause=False)
        final = await tournament.until(lambda now: now.state == pb.TOURNAMENT_STATE_FINISHED)
        log = await tournament.log(people[7])
        sheet = await organiser.fetch_text(f"/tournaments/{tournament.id}/standings.csv?lang=kk")
        games = list(games_of(final))
        replays = await asyncio.gather(
            *(organiser.replay(game.table_id, wait=True) for game in games if game.table_id)
        )

    assert [len(round_.games) for round_ in final.rounds] == [12, 13, 13, 13, 13]
    assert len({frozenset(game.entries) for game in games}) == len(games)
    assert sql(site, "SELECT count(*) FROM lobby.tables WHERE tournament_id = :id", id=tournament.id) == [
        (62,)
    ]
    # The standings, worked out again from the archive.
    wins = Counter(game.entries[0] for game in games if not game.table_id)
    entry_of = {player.id: entry.number for entry in final.entries for player in entry.pair.players}
    for replay in replays:
        is_corrected = replay.table_id == wrong.table_id
        wins[entry_of[replay.seats[replay.outcome.goats[0] ^ (not is_corrected)].player.id]] += 1
    assert {row.entry: row.wins for row in final.standings} == {
        number: wins[number] for number in range(1, 27)
    }
    assert [row.wins for row in final.standings] == sorted(
        (row.wins for row in final.standings), reverse=True
    )
    assert [line.deed.WhichOneof("kind") for line in log] == [
        "start",
        "pause",
        "admit",
        "add",
        "pause",
        "pause",
        "withdraw",
        "result",
        "pause",
    ]
    assert (log[7].before.winner, log[7].by.name, log[6].by.name) == (
        wrong.winner,
        organiser.name,
        people[0].name,
    )
    best = final.entries[final.standings[0].entry - 1].pair.players
    assert list(csv.reader(sheet.splitlines(), delimiter=";"))[1][:4] == ["1", "", best[0].name, best[1].name]


async def test_scenario_18_a_round_started_twice_with_a_crash_in_the_middle_has_12_tables(site):
    async with users(site, 49) as [organiser, *people]:
        tournament = await with_pairs(organiser, people, no_show_minutes=30)
        # It holds the start in the middle of its transaction, with the round stored and no table seated yet.
        with sql_transaction(site, "LOCK TABLE lobby.places IN EXCLUSIVE MODE"):
            starts = asyncio.gather(*(tournament.do(start=True) for _ in range(2)))
            await eventually(
                lambda: sql(
                    site, "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'lobby.places'::regclass"
                )
            )
            for lobby in ("lobby-0", "lobby-1"):
                await asyncio.to_thread(site.send_signal, lobby, signal.SIGKILL)
        await starts
        await asyncio.to_thread(site.wait_ready, "lobby-0", "lobby-1")
        [round_] = (await tournament.get()).rounds
        tables = await asyncio.gather(*map(answer_call, people))
        assert Counter(table.id for table in tables) == {game.table_id: 4 for game in round_.games}
        assert sql(site, "SELECT count(*) FROM lobby.tables WHERE tournament_id = :id", id=tournament.id) == [
            (12,)
        ]
        await tournament.do(cancel=True)
        assert (await people[0].replay(tables[0].id, wait=True)).outcome.ending == table_pb2.ENDING_ABANDONED


async def test_scenario_19_with_nats_down_as_the_last_table_ends_the_round_completes_later(site):
    async with users(site, 9) as [organiser, *people]:
        tournament = await with_pairs(organiser, people, rounds=2, no_show_minutes=30)
        started = await tournament.do(start=True)
        by_id = {person.id: person for person in people}
        first, last = (
            [by_id[one.id] for entry in game.entries for one in started.entries[entry - 1].pair.players]
            for game in started.rounds[0].games
        )
        await asyncio.gather(*map(play_own_match, first))
        await tournament.until(lambda now: now.rounds[0].games[0].decision)
        async with down(site, "nats-0"):
            await asyncio.gather(*map(play_own_match, last))
            assert [round_.state for round_ in (await tournament.get()).rounds] == [pb.ROUND_STATE_PLAYING]
        assert len((await tournament.round(2)).games) == 2
        await tournament.do(cancel=True)


async def test_scenario_21_two_partners_and_a_third_who_enter_at_once_make_one_entry(site):
    async with users(site, 3) as [a, b, c]:
        tournament, ab, ac = await organise(a), await pair_up(a, b), await pair_up(a, c)
        await asyncio.gather(
            tournament.enter(a, ab),
            tournament.enter(b, ab),
            tournament.enter(a, ac),
            tournament.enter(c, ac),
            return_exceptions=True,
        )
        assert len((await tournament.get()).entries) == 1


async def test_scenario_22_the_page_has_the_servers_time_and_the_start_as_an_instant(site):
    async with users(site, 1) as [organiser]:
        tomorrow = time.strftime("%Y-%m-%d", time.gmtime(time.time() + 86_400))
        tournament = await organise(organiser, local_start=f"{tomorrow}T19:00")
        page = await organiser.call(pb.GetTournamentRequest(tournament_id=tournament.id))
    assert page.tournament.starts_at.ToJsonString() == f"{tomorrow}T14:00:00Z"
    assert abs(page.now.seconds - time.time()) < 60


async def test_a_substitute_is_called_scores_are_live_and_withdrawing_ends_the_match(site):
    async with users(site, 6) as [organiser, ill, *people], json_socket(site.url) as socket:
        tournament = await with_pairs(
            organiser,
            [ill, *people[1:]],
            rules={"threshold": 0, "target": 501},
            round_minutes=60,
            no_show_minutes=30,
        )
        await ask(socket, {"listen": {"pageId": tournament.id}}, "pageChanged")
        await tournament.do(start=True)
        assert await next_with(socket, "pageChanged") == {"pageId": tournament.id}
        table = await answer_call(ill)
        assert await refusal(organiser.take_seat(table.id, 0)) == "seat_taken"
        await ill.leave_seat(table.id)
        await tournament.do(substitute={"entry": 1, "partner": 0, "player": {"name": people[0].name}})
        assert await answer_call(ill) is None
        await asyncio.gather(*map(answer_call, people))
        async with seated(table.id, people) as seats:
            assert (seats[0].view.tournament_id, seats[0].view.status.limit_ms > 0) == (tournament.id, True)
            assert (
                await refusal(people[0].call(talk_pb2.SayRequest(table_id=table.id, text="6-6")))
                == "phrases_only"
            )
            while not any(seats[0].view.standing.score):
                await make_a_move(seats)
            await tournament.until(lambda now: now.rounds[0].games[0].score == seats[0].view.standing.score)
            final = await tournament.do(withdraw=2)
            await seats[0].wait_for(lambda view: view.HasField("outcome"))
            outcome = seats[0].view.outcome
    assert (outcome.stopped_by, outcome.HasField("awarded_to")) == (table_pb2.STOPPER_TOURNAMENT, True)
    assert final.rounds[0].games[0].entries[outcome.awarded_to] == 1
    assert (final.state, final.standings[0].entry, final.standings[0].difference) == (
        pb.TOURNAMENT_STATE_FINISHED,
        1,
        0,
    )


async def make_a_move(seats):
    seat = await eventually(lambda: next((seat for seat in seats if seat.view.hand.legal), None))
    step = seat.view.version.step
    with suppress(RefusedError):
        await seat.play(seat.legal_moves[0])
    await asyncio.gather(*(one.wait_for(lambda view: view.version.step > step) for one in seats))


async def test_in_person_a_list_is_previewed_then_saved_once_and_results_are_typed(site):
    async with users(site, 2) as [organiser, other]:
        tournament = await organise(
            organiser, in_person=True, format="FORMAT_ROUND_ROBIN", max_pairs=3, listed=True
        )
        file = (
            "Тізім\n\nӘлия;Нұрлан\n=1+1 ж;<b>Ян\nОльга;Серік\nКим;Ли".encode("utf-16")
            + " ".encode("utf-16-le") * 20_000
        )
        request = pb.ImportEntriesRequest(
            tournament_id=tournament.id, file=file, request_id="once", take_rows=[4]
        )
        assert await refusal(other.call(request)) == "forbidden"
        assert [bool(row.fault) for row in (await organiser.call(request)).rows] == [True] + [False] * 4
        assert list((await tournament.get()).entries) == []
        request.save = True
        for _ in range(2):
            await organiser.call(request)
        await tournament.do(appoint={"name": other.name})
        now = await tournament.do(other, start=True)
        assert [entry.state for entry in now.entries] == [pb.ENTRY_STATE_IN] * 3 + [pb.ENTRY_STATE_WAITING]
        for number in (1, 2, 3):
            result = {
                "round": number,
                "entries": sorted(now.rounds[-1].games[0].entries),
                "score": [10, 30],
            }
            now = await tournament.do(other, result=result)
        assert (now.state, [row.wins for row in now.standings]) == (
            pb.TOURNAMENT_STATE_FINISHED,
            [2, 1, 0],
        )
        assert [one.id for one in (await other.call(pb.ListTournamentsRequest())).mine] == [tournament.id]
        sheet = await other.fetch_text(f"/tournaments/{tournament.id}/standings.csv?lang=en")
    assert sheet.splitlines()[1:3] == ["1,,Әлия,Нұрлан,2,0,0,40", "2,,'=1+1 ж,<b>Ян,1,1,0,0"]
