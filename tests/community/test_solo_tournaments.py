"""People who enter alone, through the API."""

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.account_pb2 import ChooseFaceRequest
from kozel_lobby.tournaments.play.games import players_of
from tests.community.club_driver import Club
from tests.community.tournament_driver import answer_call, organise
from tests.community.users import resign, sql, users
from tests.lists.samples import NINE
from tests.refusals import refusal


async def test_five_enter_alone_and_four_are_seated_as_they_were_drawn(site):
    async with users(site, 5) as people:
        tournament = await organise(
            people[0], partners="PARTNERS_CHANGING", break_seconds=0, no_show_minutes=30, check_in_minutes=30
        )
        await people[0].call(ChooseFaceRequest(face=7))
        for person in [*people, people[1]]:
            entry = (await person.call(pb.EnterTournamentRequest(tournament_id=tournament.id))).entry
            assert ([one.name for one in entry.pair.players], entry.checked_in) == ([person.name], True)
        assert await refusal(tournament.add(*people[:2])) == "bad_request"
        drawn = await tournament.do(start=True)
        assert drawn.entries[0].pair.players[0].face == 7
        game, rest = drawn.rounds[0].games
        tables = [await answer_call(person) for person in people]
        assert [number for number, table in enumerate(tables, 1) if not table] == [rest.entries[0]]
        seats = [place.player.id for place in [*filter(None, tables)][-1].places]
        sides = [[one.id for one in players_of(drawn, 1, game, side)] for side in (0, 1)]
        assert [seats[0::2], seats[1::2]] == sides

        four = [next(person for person in people if person.id == one) for one in seats]
        await resign(game.table_id, four[0::2])
        await tournament.round(2)
        now = await tournament.get()
        winners = {now.entries[row.entry - 1].pair.players[0].id for row in now.standings if row.points == 1}
        assert winners == set(sides[1])
        assert sql(site, "SELECT format FROM lobby.tournaments WHERE id = :id", id=tournament.id) == [(2,)]
        await tournament.do(cancel=True)


async def test_nine_names_brought_to_a_clubs_tournament_of_pairs_draw_partners(site):
    async with users(site, 1) as [owner]:
        club = await Club.found(owner, "BY_LINK")
        tournament = await organise(owner, in_person=True, club_id=club.id, break_seconds=0)
        file = "\n".join(NINE).encode()
        for _ in range(2):
            await owner.call(
                pb.ImportEntriesRequest(tournament_id=tournament.id, file=file, draw_partners=True, save=True)
            )
        now = await tournament.do(start=True)
        assert now.settings.partners == pb.PARTNERS_DRAWN
        assert [one.name for entry in now.entries for one in entry.pair.players] == NINE

        game, _, rest = now.rounds[0].games
        leaving, coming = game.partners[0], rest.entries[0]
        now = await tournament.do(substitute={"entry": leaving, "player": {"name": NINE[coming - 1]}})
        assert (len(now.entries), now.rounds[0].games[0].partners[0]) == (9, coming)
        line = (await tournament.log(owner))[-1]
        assert (line.replaced.name, line.deed.substitute.player.name) == (NINE[leaving - 1], NINE[coming - 1])
        now = await tournament.do(rename={"entry": 1, "pair": {"players": [{"name": "Айдар Ким"}]}})
        assert [one.name for one in now.entries[0].pair.players] == ["Айдар Ким"]
