"""Challenges and leagues through the public API."""

import asyncio
import json

from kozel.v1 import account_pb2, call_pb2, lobby_pb2, people_pb2
from kozel.v1 import arrangement_pb2 as pb
from kozel.v1 import tournament_pb2 as tournament_pb
from tests.arrangements.driver import ArrangementDriver, challenge, pass_deadline
from tests.calls.push_service import all_sent
from tests.community.tournament_driver import organise
from tests.community.users import PASSWORD, ban, go_offline, pair_up, resign, sql, users
from tests.meetings.booking_driver import HOUR
from tests.refusals import reason
from tests.roster.roster_driver import found


async def phone_of(person, push_service):
    """Returns a phone that is called at any hour, with times in UTC."""
    phone = await push_service.subscribe(person, language="en")
    await person.call(call_pb2.ChangeCallSettingsRequest(quiet_hours={"from_hour": 1, "until_hour": 1}))
    await person.call(call_pb2.SetCallLocaleRequest(locale={"time_zone": "UTC"}))
    return phone


async def last_call(site, phone):
    await all_sent(site)
    return phone.calls[-1]


async def games_of(person):
    return (await person.inbox()).arranged_games


async def test_a_challenge_is_countered_missed_arranged_again_and_played_for_rating(site, push_service):
    async with users(site, 4) as four, users(site, 1, guests=True) as [stranger]:
        aliya, nurlan, sergei, aidar = four
        ours, theirs = await pair_up(aliya, nurlan, "Асы"), await pair_up(sergei, aidar)
        phone = await phone_of(aidar, push_service)
        assert await reason(challenge(site, aliya, ours, ours)) == "pairs_overlap"
        game, again = await asyncio.gather(
            *(challenge(site, aliya, ours, theirs, rated=True, request_id="one") for _ in range(2))
        )
        assert game == again
        assert await reason(challenge(site, sergei, theirs, ours)) == "challenge_exists"
        call, proposed = await last_call(site, phone), (await game.seen_by(stranger)).proposal.starts_at
        assert (call.title, call.path) == ("A challenge · Асы", f"/a/{game.id}")
        assert call.body.endswith(f"at {proposed.ToDatetime():%H:%M}. Do you agree?")
        [plan] = await games_of(sergei)
        assert (plan.opponents.name, plan.your_turn, plan.proposed) == ("Асы", True, True)

        await game.propose(sergei, 2 * HOUR)
        sql(site, "UPDATE lobby.call_settings SET time_zone = NULL WHERE player_id = :id", id=aidar.id)
        agreed = (await game.answer(nurlan)).starts_at
        # A reader whose zone is unknown is told which zone the time is in.
        body = (await last_call(site, phone)).body
        assert body.startswith("Agreed")
        assert body.endswith("(UTC+5).")
        calendar = await stranger.fetch_text(f"/calendar/game-{game.id}.ics")
        assert f"DTSTART:{agreed.ToDatetime():%Y%m%dT%H%M%SZ}" in calendar
        assert "STATUS:CONFIRMED" in calendar
        await game.step()
        assert (await last_call(site, phone)).body.startswith("Your table meets at")
        await game.step()
        table_id = (await game.seen_by(aliya)).table_id
        assert (await games_of(aliya))[0].is_on

        for person in (aliya, nurlan, sergei):
            await person.take_seat(table_id, 0)
        assert not await games_of(aliya)
        await sergei.call(lobby_pb2.LeaveSeatRequest(table_id=table_id))
        assert await reason(stranger.take_seat(table_id, 1)) == "challenge_seats"
        freeing = lobby_pb2.FreeSeatRequest(table_id=table_id, player_id=aidar.id)
        assert await reason(aliya.call(freeing)) == "challenge_seats"
        await game.step(seconds=11)
        assert (await last_call(site, phone)).path == f"/a/{game.id}/sit"
        missed = await game.miss(aliya)
        assert missed.kind == pb.STEP_KIND_MISSED
        assert {one.name for one in missed.came} == {aliya.name, nurlan.name, sergei.name}
        assert await reason(aliya.table(table_id)) == "table_gone"
        assert "STATUS:CANCELLED" in await stranger.fetch_text(f"/calendar/game-{game.id}.ics")

        await game.propose(aidar)
        table_id = (await game.answer(aliya)).table_id
        for person in four:
            table = await person.take_seat(table_id, 0)
        assert (table.state, table.rated) == (lobby_pb2.TABLE_STATE_PLAYING, True)
        assert {place.player.id for place in table.places[::2]} == {aliya.id, nurlan.id}
        assert (await game.seen_by(aliya)).state == pb.ARRANGEMENT_STATE_PLAYED
        assert not await games_of(aidar)
        await resign(table_id, [sergei, aidar])
        await challenge(site, sergei, theirs, ours)
        export = json.loads((await aliya.call(account_pb2.ExportMyDataRequest())).file)
        assert game.id in [one["id"] for one in export["arrangements"]]


async def test_a_challenge_ends_with_a_no_a_block_a_parting_a_ban_or_a_deletion(site, push_service):
    async with users(site, 5) as [aliya, nurlan, sergei, aidar, dana]:
        ours, theirs = await pair_up(aliya, nurlan), await pair_up(sergei, aidar)
        phone = await phone_of(nurlan, push_service)

        async def state_of(game):
            return pb.ArrangementState.Name((await game.seen_by(aliya)).state).rpartition("_")[2]

        game = await challenge(site, sergei, theirs, ours)
        await game.call_off(aliya)
        assert ([plan.cancelled for plan in await games_of(aidar)], await games_of(aliya)) == ([True], [])
        await aidar.call(pb.DismissArrangementRequest(arrangement_id=game.id))
        assert not await games_of(aidar)
        assert await reason(challenge(site, aidar, theirs, ours)) == "challenged_lately"

        game = await challenge(site, aliya, ours, theirs, None)
        table_id = (await game.answer(sergei)).table_id
        await aidar.regard(nurlan, "BLOCKED")
        assert (await state_of(game), await reason(aliya.table(table_id))) == ("CANCELLED", "table_gone")
        assert (await last_call(site, phone)).body == "This game will not take place."
        assert await reason(challenge(site, aliya, ours, theirs)) == "pair_not_available"
        await aidar.regard(nurlan, "UNSPECIFIED")

        game = await challenge(site, aliya, ours, theirs)
        await sergei.call(people_pb2.LeavePairRequest(pair_id=theirs.id))
        assert await state_of(game) == "CANCELLED"
        assert await reason(challenge(site, aliya, ours, theirs)) == "pair_not_available"

        games = [await challenge(site, aliya, ours, await pair_up(dana, one)) for one in (sergei, aidar)]
        await sergei.call(account_pb2.DeleteAccountRequest(password=PASSWORD))
        assert [await state_of(game) for game in games] == ["CANCELLED", "OPEN"]
        assert sergei.name not in str(await games[0].seen_by(aliya))
        await ban(site, aidar)
        assert await state_of(games[1]) == "CANCELLED"


async def test_a_challenge_ends_when_an_older_release_has_deleted_a_clubs_member(site):
    async with users(site, 4) as [aliya, dana, nurlan, sergei]:
        await found(aliya, sergei)
        game = await challenge(site, aliya, await pair_up(aliya, dana), await pair_up(nurlan, sergei))
        sql(site, "DELETE FROM lobby.members WHERE player_id = :id", id=sergei.id)
        sql(site, "UPDATE lobby.pairs SET parted = true WHERE :id IN (first_id, second_id)", id=sergei.id)
        sql(site, "UPDATE lobby.players SET name = '', name_key = NULL WHERE id = :id", id=sergei.id)
        await site.run_lobby_jobs()
        assert (await game.seen_by(aliya)).state == pb.ARRANGEMENT_STATE_CANCELLED


async def test_a_leagues_round_is_arranged_extended_played_and_decided(site, push_service):
    async with users(site, 7) as [boss, *six]:
        league = await organise(
            boss, format="FORMAT_ROUND_ROBIN", round_days=7, break_seconds=0, name="{Лига}"
        )
        for one, other in zip(six[::2], six[1::2], strict=True):
            await league.add(one, other)
        by_id, phones = {one.id: one for one in six}, {}
        for person in (boss, *six[::2]):
            phones[person.id] = await phone_of(person, push_service)

        async def present_game():
            tournament = await league.get()
            [game] = [one for one in tournament.rounds[-1].games if one.arrangement_id]
            sides = [
                [by_id[one.id] for one in tournament.entries[at - 1].pair.players] for at in game.entries
            ]
            return game, ArrangementDriver(site, game.arrangement_id), *sides

        await league.do(start=True)
        _, game, first, second = await present_game()
        phone = phones[second[0].id]
        assert (await last_call(site, phone)).body.startswith("Round 1: agree on a time")
        inbox = await second[0].inbox()
        assert ([plan.your_turn for plan in inbox.arranged_games], inbox.plans) == ([True], [])
        idle = "SELECT due_at > now() + interval '6 days' FROM lobby.tournaments WHERE id = :id"
        assert sql(site, idle, id=league.id) == [(True,)]
        assert await reason(game.propose(boss, HOUR)) == "arrangement_not_yours"
        assert await reason(game.propose(first[0], 9 * 24 * HOUR)) == "time_after_deadline"

        # One pair comes, waits and goes, so the other's coming late starts no match.
        await game.propose(first[0], 600)
        agreed = (await game.answer(second[1])).starts_at
        assert (await present_game())[0].starts_at == agreed
        assert (await last_call(site, phone)).title.startswith(f"{{Лига}} · {first[0].name}")
        await game.step()
        table_id = (await game.seen_by(boss)).table_id
        for person in first:
            await person.take_seat(table_id, 0)
        go_offline(site, *first)
        for person in second:
            table = await person.take_seat(table_id, 0)
        assert table.state == lobby_pb2.TABLE_STATE_GATHERING
        assert len((await game.miss(boss)).came) == 4
        assert await reason(boss.table(table_id)) == "table_gone"
        assert sql(site, idle, id=league.id) == [(True,)]

        await pass_deadline(site, league.id)
        assert (await last_call(site, phone)).body.startswith("Your game has no time yet. Round 1")
        assert "Unplayed games: 1." in (await last_call(site, phones[boss.id])).body
        assert (await boss.inbox()).plans[0].deadline.seconds < agreed.seconds
        assert await reason(game.propose(first[0])) == "round_overdue"
        assert not (await present_game())[0].decision
        await league.do(extend={"round": 1, "deadline": {"seconds": agreed.seconds + 24 * HOUR}})
        await game.propose(first[0])
        table_id = (await game.answer(second[0])).table_id
        for person in (*first, *second):
            await person.take_seat(table_id, 0)
        await resign(table_id, second)
        await league.round(2)
        [played] = [one for one in (await league.get()).rounds[0].games if one.arrangement_id]
        assert (played.decision, played.winner) == (tournament_pb.DECISION_RESIGNED, played.entries[0])
        assert (await game.seen_by(boss)).state == pb.ARRANGEMENT_STATE_PLAYED

        # A substitute takes the game over, and a typed result closes its table.
        unplayed, game, first, second = await present_game()
        await game.propose(first[0])
        table_id = (await game.answer(second[0])).table_id
        await league.do(substitute={"entry": unplayed.entries[0], "partner": 1, "player": {"id": boss.id}})
        assert ([plan.is_on for plan in await games_of(boss)], await games_of(first[1])) == ([True], [])
        await boss.take_seat(table_id, 0)
        await league.do(result={"round": 2, "entries": unplayed.entries, "winner": unplayed.entries[0]})
        assert (await game.seen_by(boss)).state == pb.ARRANGEMENT_STATE_CANCELLED
        assert await reason(boss.table(table_id)) == "table_gone"
        await league.do(cancel=True)
        assert not [plan for person in six for plan in await games_of(person) if not plan.cancelled]
