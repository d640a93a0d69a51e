"""Searching a leaderboard, and showing it for one club."""

import re
import secrets
from pathlib import Path

import pytest

from kozel.v1 import club_pb2
from kozel.v1.leaderboard_pb2 import FindLeadersRequest
from kozel.v1.rating_pb2 import GetLeaderboardRequest
from kozel_lobby.leaderboards import rpc
from kozel_lobby.storage.name_search import SAME_LETTERS, patterns_of
from tests.community.users import pair_up, sql, users
from tests.refusals import reason, refusal

# No other test rates anybody in it.
VARIANT = "osel"


@pytest.mark.parametrize(
    ("search", "name", "is_found"),
    [
        ("нурлан", "Нұрлан", True),
        ("ӘҒҚҢӨҰҮҺІ", "агкноуухи", True),
        ("агкноуухи", "ӘҒҚҢӨҰҮҺІ", True),
        ("Берiк", "БЕРІК", True),
        ("семен", "Семён", True),
        ("serik", "Şerık", True),
        ("лия 7", "7 Әлия", True),
        ("o'neil", "O’Neil", True),
        ("ＡＢ", "ab", True),
        ("[a.*", "a", True),
        ("нурлан б", "Нұрлан", False),
        ("a.c", "b", False),
        ("маи", "Май", False),
    ],
)
def test_a_name_is_found_from_any_keyboard(search, name, is_found):
    assert all(re.search(pattern, name) for pattern in patterns_of(search)) == is_found


def test_the_web_client_takes_the_same_letters_for_alike():
    source = Path(__file__).parents[2] / "web/src/ui/nameSearch.ts"
    assert f'"{" ".join(SAME_LETTERS)}"' in source.read_text()


@pytest.fixture
def site(site):
    """No match is behind these tests' ratings, so another test's recomputation must not find them."""
    yield site
    sql(site, "DELETE FROM rating.ratings WHERE variant = :variant", variant=VARIANT)


def give_points(site, subject_id, points, *, is_pair=False):
    row = "INSERT INTO rating.ratings VALUES (:id, :variant, :is_pair, :points, 50, 20, false)"
    sql(site, row, id=subject_id, variant=VARIANT, is_pair=is_pair, points=points)


async def find(reader, **fields):
    return await reader.call(FindLeadersRequest(variant=VARIANT, **fields))


def rows(page):
    return [(one.club_rank, one.rank, one.player.name or one.pair.name) for one in page.leaders]


async def test_a_search_and_a_club_keep_the_places_of_the_whole_site(site):
    async with users(site, 5) as [first, outsider, third, fourth, unrated]:
        people = [first, outsider, third, fourth]
        for place, person in enumerate(people):
            give_points(site, person.id, 9000 - place)
        mixed, ours = await pair_up(first, outsider, "Қос Дүбіл"), await pair_up(third, fourth, "Көрші")
        give_points(site, mixed.id, 9000, is_pair=True)
        give_points(site, ours.id, 8999, is_pair=True)
        settings = {"name": "Двор", "admission": "ADMISSION_BY_LINK"}
        club_id = (await first.call(club_pb2.FoundClubRequest(settings=settings))).club.id
        code = (await first.call(club_pb2.GetClubRequest(club_id=club_id))).code
        for person in (third, fourth, unrated):
            await person.call(club_pb2.JoinClubRequest(club_id=club_id, code=code))

        whole = await first.call(GetLeaderboardRequest(variant=VARIANT))
        typed = fourth.name.replace("Әлия", "АЛИ")
        assert list((await find(outsider, search=typed)).leaders) == [whole.leaders[3]]
        assert rows(await find(outsider, search=unrated.name)) == rows(await find(first, search="%_")) == []
        assert rows(await find(outsider, search="кос дубил", pairs=True)) == [(0, 1, "Қос Дүбіл")]
        assert rows(await find(outsider, search=f"корши {typed}", pairs=True)) == [(0, 2, "Көрші")]

        in_club = [(1, 1, first.name), (2, 3, third.name), (3, 4, fourth.name)]
        assert rows(await find(unrated, club_id=club_id)) == in_club
        assert rows(await find(unrated, club_id=club_id, search=typed)) == in_club[2:]
        assert rows(await find(unrated, club_id=club_id, search=outsider.name)) == []
        assert rows(await find(unrated, club_id=club_id, pairs=True)) == [(1, 2, "Көрші")]
        assert await refusal(find(outsider, club_id=club_id)) == "members_only"

        await third.call(club_pb2.LeaveClubRequest(club_id=club_id))
        assert rows(await find(first, club_id=club_id)) == [in_club[0], (2, 4, fourth.name)]
        assert rows(await find(first, club_id=club_id, pairs=True)) == []
        assert await refusal(find(third, club_id=club_id)) == "members_only"
        assert await refusal(find(first, search=" ")) == "bad_request"


async def test_many_namesakes_come_in_pages_and_too_many_are_refused_rather_than_cut(site, monkeypatch):
    stem = secrets.token_hex(5)
    sql(
        site,
        """WITH added AS (
            INSERT INTO lobby.players (id, name, name_key)
            SELECT id, id, id FROM generate_series(10, 69) n, concat(CAST(:stem AS text), n) id RETURNING id
        ) INSERT INTO rating.ratings SELECT id, :variant, false, 100, 50, 20, false FROM added""",
        stem=stem,
        variant=VARIANT,
    )
    async with users(site, 1, guests=True) as [reader]:
        first = await find(reader, search=stem)
        second = await find(reader, search=stem, page_token=first.next_page_token)
        assert (len(first.leaders), second.next_page_token) == (50, "")
        names = [name for _, _, name in rows(first) + rows(second)]
        assert names == [f"{stem}{number}" for number in range(10, 70)]
        monkeypatch.setattr(rpc, "MAX_FOUND", 59)
        assert await reason(find(reader, search=stem)) == "search_too_wide"
