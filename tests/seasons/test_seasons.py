"""Seasons, titles and the ladder on a running site."""

from kozel.v1 import club_pb2, rating_pb2, roster_pb2
from kozel.v1 import season_pb2 as pb
from kozel.v1.account_pb2 import DeleteAccountRequest
from kozel.v1.archive_pb2 import ListMatchesRequest
from tests.community.club_driver import Club
from tests.community.tournament_driver import organise
from tests.community.users import PASSWORD, User, pair_up, preview, users
from tests.refusals import reason, refusal
from tests.seasons.season_driver import days_ago, name_of, round_robin, start_season, titles, totals

OURS, THEIRS = ("Әлия", "Берік"), ("Вера", "Глеб")


async def person_ids(owner, club):
    roster = await owner.call(roster_pb2.GetRosterRequest(club_id=club.id))
    return {person.player.name: person.player.person_id for person in roster.people}


async def turn_round(evening):
    """Corrects the only game of an evening of two pairs, so that the second has won it."""
    await evening.do(result={"round": 1, "entries": [2, 1], "score": [10, 30]})


async def test_the_ladder_counts_an_evening_in_person_with_no_season_and_ratings_do_not(site):
    async with users(site, 2) as [owner, partner]:
        club = await Club.found(owner, members=[partner])
        standing = await pair_up(owner, partner, "Барыс")

        async def ladder():
            rungs = (await club.page(partner)).ladder
            assert (await club.page(partner)).ladder == rungs
            return [(name_of(rung.pair), rung.wins, rung.losses) for rung in rungs]

        async def rated():
            whose = ({"player_id": owner.id}, {"player_id": partner.id}, {"pair_id": standing.id})
            return [
                [await owner.call(rating_pb2.GetProfileRequest(**who)) for who in whose],
                await owner.call(ListMatchesRequest()),
                [
                    (rung.pair.id, rung.rating)
                    for rung in (await club.page(owner)).ladder
                    if rung.HasField("rating")
                ],
            ]

        before = await rated()
        assert await ladder() == [("Барыс", 0, 0)]
        await round_robin(owner, club.id, [(partner.name, owner.name), OURS, "Сұңқар", THEIRS])
        assert await ladder() == [
            ("Барыс", 3, 0),
            ("Берік+Әлия", 2, 1),
            ("Сұңқар", 1, 2),
            ("Вера+Глеб", 0, 3),
        ]
        second = await round_robin(owner, club.id, ["барыс", "Сұңқар"])
        assert (await ladder())[0] == ("Барыс", 4, 0)
        await turn_round(second)
        assert await ladder() == [
            ("Барыс", 3, 1),
            ("Берік+Әлия", 2, 1),
            ("Сұңқар", 2, 2),
            ("Вера+Глеб", 0, 3),
        ]
        await owner.call(roster_pb2.RemovePersonRequest(person_id=(await person_ids(owner, club))["Вера"]))
        assert [name for name, *_ in await ladder()] == ["Барыс", "Берік+Әлия", "Сұңқар"]
        assert await rated() == before
        assert [(pair_id, rating.points, rating.matches) for pair_id, rating in before[2]] == [
            (standing.id, 1500, 0)
        ]


async def test_a_correction_a_merge_a_claim_and_a_removal_reach_the_champions(site):
    async with users(site, 2) as [owner, member], User(site.url) as visitor:
        club = await Club.found(owner, members=[member])
        season = await start_season(owner, club.id, points=[10, 6], last_day=days_ago(1))
        first = await round_robin(owner, club.id, [OURS, THEIRS], days_ago(20))
        await round_robin(owner, club.id, [("Алия Б.", "Берік"), THEIRS], days_ago(13))
        await round_robin(owner, club.id, [THEIRS, OURS], days_ago(6))
        await round_robin(owner, club.id, [THEIRS, OURS], days_ago(71))
        ids = await person_ids(owner, club)

        async def champions():
            [listed] = (await visitor.call(pb.ListSeasonsRequest(club_id=club.id))).seasons
            assert (listed, listed.state) == ((await season.page(visitor)).season, pb.SEASON_STATE_FINISHED)
            return sorted(one.name for one in listed.leaders), [
                name_of(pair) for pair in listed.leading_pairs
            ]

        assert await champions() == (["Берік"], ["Вера+Глеб"])
        await owner.call(
            roster_pb2.MergePeopleRequest(keep_person_id=ids["Әлия"], other_person_id=ids["Алия Б."])
        )
        assert await champions() == (["Берік", "Әлия"], ["Берік+Әлия"])
        await member.call(roster_pb2.ClaimPersonRequest(person_id=ids["Әлия"]))
        assert await titles(visitor, player_id=member.id) == []
        await owner.call(
            roster_pb2.AnswerClaimRequest(person_id=ids["Әлия"], player_id=member.id, grant=True)
        )
        assert await titles(visitor, player_id=member.id) == ["alone", "Берік+Әлия"]
        title, description = await preview(visitor, f"/seasons/{season.id}")
        assert (title, description.split(". ")[:3]) == (
            "Күзгі маусым",
            ["Первое место · Бірінші орын: Әлия; Берік", "Вечеров: 3 · Кеш: 3", club.name],
        )

        await turn_round(first)
        assert await champions() == (["Вера", "Глеб"], ["Вера+Глеб"])
        assert await titles(visitor, player_id=member.id) == []
        await owner.call(roster_pb2.RemovePersonRequest(person_id=ids["Вера"]))
        assert await champions() == (["", "Глеб"], ["+Глеб"])
        await member.call(DeleteAccountRequest(password=PASSWORD))
        page = await season.page(visitor)
        assert sorted((row.who.players[0].name, row.points) for row in page.people) == [
            ("", 22),
            ("", 26),
            ("Берік", 22),
            ("Глеб", 26),
        ]
        assert not any(player.id for row in page.people for player in row.who.players)


async def test_online_and_in_person_add_up_and_a_link_only_club_keeps_its_secrets(site):
    async with users(site, 4) as four, User(site.url) as visitor:
        owner, partner, *others = four
        club = await Club.found(owner, members=four[1:])
        standing = await pair_up(owner, partner, "Барыс")
        season = await start_season(owner, club.id)
        await round_robin(owner, club.id, [(owner.name, partner.name), OURS], days_ago(7), listed=True)
        online = await organise(owner, club_id=club.id, rounds=1, break_seconds=0)
        await online.enter(owner, standing)
        await online.add(*others)
        await online.do(start=True)
        await online.round(1)
        await season.edit(end=True)
        page = await season.page()
        assert (page.season.state, page.season.evening_count) == (pb.SEASON_STATE_CLOSING, 1)
        assert await titles(owner, pair_id=standing.id) == []

        await online.do(result={"round": 1, "entries": [1, 2], "score": [10, 30]})
        page = await season.page(visitor)
        assert [(row.who.id, row.points) for row in page.pairs] == [(standing.id, 50), ("", 20), ("", 20)]
        assert totals(page.people)[partner.name] == (1, 50)
        assert [bool(evening.tournament_id) for evening in page.evenings] == [True, False]
        assert (page.club_id, page.may_edit) == (club.id, False)
        assert await titles(visitor, pair_id=standing.id) == ["Барыс"]

        settings = {"name": club.name, "admission": "ADMISSION_BY_LINK"}
        await owner.call(club_pb2.EditClubRequest(club_id=club.id, settings=settings))
        page = await season.page(visitor)
        assert (page.club_id, page.club_name, len(page.people)) == ("", club.name, 6)
        assert await titles(visitor, player_id=partner.id) == []
        assert await titles(others[0], player_id=partner.id) == ["alone", "Барыс"]
        await club.leave(partner)
        assert await titles(partner, player_id=partner.id) == ["alone", "Барыс"]


async def test_officers_edit_a_season_and_leave_an_evening_out(site):
    async with users(site, 2) as [owner, member]:
        club = await Club.found(owner, members=[member])
        assert await reason(start_season(member, club.id)) == "not_officer"
        season, again = [await start_season(owner, club.id, request_id="one") for _ in range(2)]
        assert (await start_season(owner, club.id, request_id="another tab")).id == season.id
        past = await start_season(owner, club.id, first_day=days_ago(200), last_day=days_ago(100))
        evening = await round_robin(owner, club.id, [OURS, THEIRS])
        page = await season.page()
        assert (again.id, [other.id for other in page.others]) == (season.id, [past.id])

        async def counts_for():
            request = pb.ListSeasonsRequest(club_id=club.id, tournament_id=evening.id)
            return [one.id for one in (await member.call(request)).seasons], len((await season.page()).pairs)

        assert await counts_for() == ([season.id], 2)
        for _ in range(2):
            await season.edit(leave_out=evening.id)
        assert await counts_for() == ([], 0)
        await season.edit(put_back=evening.id)
        assert await refusal(season.edit(leave_out=(await organise(owner)).id)) == "not_found"

        seen, mine = page.season.settings, {"name": "Қыс", "first_day": days_ago(3), "last_day": days_ago(-3)}
        for _ in range(2):
            await season.edit(settings=mine | {"points": [3, 0]}, seen=seen)
        assert await reason(season.edit(settings=mine, seen=seen)) == "season_changed"
        assert totals((await season.page()).pairs) == {"Берік+Әлия": (1, 3), "Вера+Глеб": (2, 0)}

        await evening.do(held_on=days_ago(150))
        assert ((await season.page()).season.evening_count, (await past.page()).season.evening_count) == (
            0,
            1,
        )
        await owner.call(pb.DeleteSeasonRequest(season_id=past.id))
        assert await reason(past.page()) == "season_gone"
        await club.leave(member)
        await club.leave(owner)
        assert await reason(season.page()) == "season_gone"
