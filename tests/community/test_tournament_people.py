"""A tournament, its club, and those who go."""

from kozel.v1 import account_pb2, people_pb2
from kozel.v1 import tournament_pb2 as pb
from kozel.v1.moderation_pb2 import ModerateRequest
from kozel_lobby.tournaments.play import lifecycle
from tests.community.club_driver import Club
from tests.community.tournament_driver import answer_call, organise
from tests.community.users import PASSWORD, make_moderator, pair_up, resign, sql, users
from tests.refusals import refusal
from tests.waiting import eventually

IN, OUT = pb.ENTRY_STATE_IN, pb.ENTRY_STATE_WITHDRAWN


async def delete(person):
    await person.call(account_pb2.DeleteAccountRequest(password=PASSWORD))


async def test_a_link_only_club_is_hidden_and_whoever_is_removed_loses_the_tournament_and_the_seat(site):
    async with users(site, 6) as [owner, stranger, *four]:
        club, organiser = await Club.found(owner, "BY_LINK"), four[0]
        code = (await club.page(owner)).code
        for member in four:
            await club.join(member, code)
        await club.set_role(owner, organiser, "OFFICER")
        tournament = await organise(
            organiser, club_id=club.id, listed=True, break_seconds=0, no_show_minutes=30
        )
        await tournament.do(settings=(await tournament.get()).settings)
        await tournament.add(*four[:2])
        await tournament.add(*four[2:])
        await tournament.do(owner, start=True)
        table = await answer_call(organiser)
        for request in (
            pb.GetTournamentRequest(tournament_id=tournament.id),
            pb.ListTournamentLogRequest(tournament_id=tournament.id),
            pb.ListTournamentsRequest(),
        ):
            assert club.id in str(await four[1].call(request))
            assert club.id not in str(await stranger.call(request))
        assert club.id not in str(await stranger.table(table.id))

        await club.set_role(owner, organiser, "REMOVED")
        now = await tournament.get()
        assert ([entry.state for entry in now.entries], now.organiser.id) == ([OUT, IN], owner.id)
        assert await refusal(organiser.table(table.id)) == "not_found"
        assert await refusal(tournament.do(admit=1)) == "forbidden"


async def test_the_ladder_follows_a_correction_even_one_that_an_older_release_made(site):
    async with users(site, 4) as people:
        club = await Club.found(people[0], members=people[1:])
        first, _ = await pair_up(*people[:2]), await pair_up(*people[2:])
        tournament = await organise(people[0], club_id=club.id, break_seconds=0, no_show_minutes=30)
        await tournament.add(*people[:2])
        await tournament.add(*people[2:])
        await tournament.do(start=True)
        for person in people:
            table = await answer_call(person)
        await resign(table.id, people[:2])
        await tournament.until(lambda now: now.state == pb.TOURNAMENT_STATE_FINISHED)

        async def record():
            rungs = (await club.page(people[0])).ladder
            return next((rung.wins, rung.losses) for rung in rungs if rung.pair.id == first.id)

        assert await record() == (0, 1)
        await tournament.do(result={"round": 1, "entries": [1, 2], "score": [10, 30]})
        assert await record() == (1, 0)

        # As a release that followed neither corrections nor departures would have left them.
        orphan = await organise(people[0], club_id=club.id)
        await orphan.add(*people[2:])
        sql(site, "DELETE FROM lobby.ladder_corrections WHERE club_id = :id", id=club.id)
        sql(site, "UPDATE lobby.tournaments SET ladder_version = NULL WHERE id = :id", id=tournament.id)
        sql(site, "DELETE FROM lobby.members WHERE player_id = :id", id=people[3].id)
        await site.run_lobby_jobs()
        await orphan.until(lambda now: now.entries[0].state == OUT)

        async def is_corrected():
            return await record() == (1, 0)

        await eventually(is_corrected)


async def test_entrants_and_organisers_who_go_and_a_moderator_who_cancels(site):
    async with users(site, 8) as [organiser, moderator, *people]:
        make_moderator(site, moderator)
        tournament, club = await organise(organiser), await Club.found(moderator)
        of_club, other = await organise(moderator, club_id=club.id), await organise(people[5])
        tournament.organiser = people[5]
        pairs = [await pair_up(one, two) for one, two in zip(people[::2], people[1::2], strict=True)]
        for person, pair in zip(people[::2], pairs, strict=True):
            await tournament.enter(person, pair)

        await delete(people[0])
        await moderator.call(ModerateRequest(kind="MEASURE_KIND_BAN", player_id=people[2].id, hours=24))
        await people[4].call(people_pb2.LeavePairRequest(pair_id=pairs[2].id))
        assert [(entry.state, entry.lapse) for entry in (await tournament.get()).entries] == [
            (OUT, pb.LAPSE_PLAYER_GONE),
            (OUT, pb.LAPSE_PLAYER_GONE),
            (OUT, pb.LAPSE_PAIR_PARTED),
        ]
        await delete(organiser)
        await club.leave(moderator)
        await other.do(moderator, cancel=True)
        for one in (tournament, of_club, other):
            assert (await one.get()).state == pb.TOURNAMENT_STATE_CANCELLED


async def test_a_tournament_that_refuses_to_advance_is_put_off_and_holds_up_no_other(site, monkeypatch):
    async with users(site, 1) as [organiser]:
        broken, sound = [await organise(organiser, in_person=True) for _ in range(2)]
    advance = lifecycle.advance
    monkeypatch.setattr(
        lifecycle,
        "advance",
        lambda event: event.entry(1) if event.tournament.id == broken.id else advance(event),
    )
    for hours, one in ((2, broken), (1, sound)):
        overdue = f"UPDATE lobby.tournaments SET due_at = now() - interval '{hours} hours' WHERE id = :id"
        sql(site, overdue, id=one.id)
    left = "SELECT FROM lobby.tournaments WHERE id = ANY(:ids) AND due_at <= now()"
    await eventually(lambda: not sql(site, left, ids=[broken.id, sound.id]))
