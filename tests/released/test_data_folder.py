"""A data folder that release 49d6436 made and left in mid-round, opened by today's `kozel up`.

folder/fill.py says what is in it. The tests that change it come last.
"""

import asyncio
from contextlib import AsyncExitStack

import pytest
from google.protobuf import descriptor_pool, message_factory
from google.protobuf.json_format import MessageToDict, ParseDict

from kozel.v1 import archive_pb2, club_pb2, rating_pb2, tournament_pb2
from kozel.v1.table_pb2 import ENDING_PLAYED_OUT, ENDING_RESIGNED, TableView
from kozel_client import Client, DealVerdict
from kozel_engine import verify
from tests.community.users import sql
from tests.refusals import refusal
from tests.released.folder.answers import losses, tournament
from tests.released.folder.sample import unpack
from tests.stack import Stack
from tests.system.playing import play_on
from tests.waiting import eventually, wait_until


@pytest.fixture(scope="module")
def opened(servers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    known = unpack("49d6436", folder)
    with Stack(folder) as site:
        yield site, known


@pytest.fixture
def known(opened):
    return opened[1]


@pytest.fixture
async def people(opened, known):
    """Clients by name, each signed in with the release's token. The empty name is not signed in."""
    tokens = {name: person["token"] for name, person in known["people"].items()} | {"": ""}
    async with AsyncExitStack() as closing:
        yield {
            name: await closing.enter_async_context(Client(opened[0].url, token=token))
            for name, token in tokens.items()
        }


async def test_it_gives_the_answers_that_the_release_gave(people, known):
    """Of accounts, friends, pairs, the club, talk, reports, the ban, ratings, matches and tournaments."""
    lost = []
    for answer in known["answers"]:
        kind = descriptor_pool.Default().FindMessageTypeByName(answer["type"])
        request = ParseDict(answer["request"], message_factory.GetMessageClass(kind)())
        assert answer["response"]
        lost += losses(
            answer["response"], MessageToDict(await people[answer["who"]].call(request)), kind.name
        )
    assert not lost, "\n".join(lost)


async def test_passwords_and_the_ban_hold(people, known):
    assert await refusal(people[""].sign_in("Тимур", known["password"])) == "banned"
    assert (await people[""].sign_in("Марат", known["password"])).id == known["people"]["Марат"]["id"]


async def test_finished_matches_verify_and_a_result_that_was_on_its_way_arrives(people, known):
    for kind in ("private", "public", "rated", "left"):
        assert verify(await people[""].download(known["matches"][kind])).ok
    waiting = await people["Қонақ"].replay(known["matches"]["waiting"], wait=True)
    assert (waiting.outcome.ending, list(waiting.outcome.goats)) == (ENDING_RESIGNED, [1])


async def test_its_rated_matches_are_examined_for_fair_play(opened):
    def outcomes():
        return {examined for (examined,) in sql(opened[0], "SELECT examined FROM rating.matches WHERE rated")}

    await asyncio.to_thread(wait_until, lambda: None not in outcomes(), "the matches to be examined")
    assert outcomes() == {True}


async def test_profiles_are_recounted(people, known):
    def profile(name, reader=""):
        return people[reader].call(rating_pb2.GetProfileRequest(player_id=known["people"][name]["id"]))

    async def is_recounted():
        return (await profile("Әлия")).matches and not (await profile("Өткінші")).ByteSize()

    await eventually(is_recounted)
    public, own = await profile("Әлия"), await profile("Әлия", "Әлия")
    assert (public.matches, public.wins, own.matches) == (2, 2, 3)
    assert {met.player.name for met in public.rivals} == {"Сергей", "Марат"}
    assert {met.player.name for met in own.rivals} == {"Сергей", "Марат", "Қонақ"}
    assert (await profile("Қонақ")).ByteSize() == 0
    for reader in ("", "Жанна"):
        leaver = await profile("Жанна", reader)
        assert (leaver.wins, leaver.charts[0].rating.points < 1500) == (0, True)
    assert (await profile("Кеткен")).ByteSize() == 0
    history = archive_pb2.ListMatchesRequest(player_id=known["people"]["Кеткен"]["id"])
    assert not (await people[""].call(history)).matches


async def test_its_tournaments_open_whole(people, known):
    """The first test holds two of them and their logs to the release's own answers. The third is in play."""
    compared = {
        (answer["type"].removeprefix("kozel.v1."), answer["request"].get("tournamentId"))
        for answer in known["answers"]
    }
    for which, games in (("over", 9), ("running", 4)):
        for kind in ("GetTournamentRequest", "ListTournamentLogRequest"):
            assert (kind, known["tournaments"][which]) in compared
        opened = await tournament(people, known, which)
        assert sum(len(round_.games) for round_ in opened.rounds) == games
        assert [[player.name for player in entry.pair.players] for entry in opened.entries[:4]] == [
            [f"А {number}", f"Б {number}"] for number in range(1, 5)
        ]
    online = await tournament(people, known, "online")
    assert [{player.name for player in entry.pair.players} for entry in online.entries] == [
        {"Әлия", "Нұрлан"},
        {"Сергей", "Марат"},
    ]
    assert [game.table_id for game in online.rounds[0].games] == [known["matches"]["live"]]


async def test_the_ladder_counts_the_results_that_were_typed_in(people, known):
    running = await tournament(people, known, "running")
    page = await people["Әлия"].call(club_pb2.GetClubRequest(club_id=running.settings.club_id))
    assert {rung.pair.name: (rung.wins, rung.losses) for rung in page.ladder if not rung.pair.id} == {
        f"Жұп {row.entry}": (row.wins, row.losses) for row in running.standings
    }
    assert sum(rung.wins for rung in page.ladder) == 3


async def test_the_running_tournament_goes_on(people, known):
    before = await tournament(people, known, "running")
    [game] = [game for game in before.rounds[1].games if not game.decision]
    deed = {"result": {"round": 2, "entries": game.entries, "score": [0, 30]}}
    await people["Әлия"].call(tournament_pb2.OrganiseRequest(tournament_id=before.id, deed=deed))
    after = await tournament(people, known, "running")
    assert (len(after.rounds), after.rounds[0]) == (3, before.rounds[0])
    assert sum(row.wins for row in after.standings) == 4


async def test_the_match_is_played_on_from_mid_round_and_decides_its_tournament(people, known):
    table_id = known["matches"]["live"]
    async with AsyncExitStack() as closing:
        seats = []
        for name, left in known["views"].items():
            seats.append(seat := await closing.enter_async_context(people[name].join(table_id)))
            then, now = ParseDict(left, TableView()), seat.view
            assert (now.hand, now.rounds, now.standing) == (then.hand, then.rounds, then.standing)
            assert now.rounds[-1].moves
            assert not now.rounds[-1].HasField("showdown")
        await asyncio.gather(*map(play_on, seats))
    view = seats[0].view
    assert view.outcome.ending == ENDING_PLAYED_OUT
    assert {check.verdict for seat in seats for check in seat.deal_checks} == {DealVerdict.CONSISTENT}
    assert verify(await people[""].download(table_id, wait=True)).match.goats == tuple(view.outcome.goats)

    async def finished():
        online = await tournament(people, known, "online")
        return online.state == tournament_pb2.TOURNAMENT_STATE_FINISHED and online

    online = await eventually(finished)
    assert online.standings[1].entry == online.rounds[0].games[0].entries[view.outcome.goats[0]]
