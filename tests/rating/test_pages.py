from datetime import timedelta

from kozel.v1.table_pb2 import ENDING_ABANDONED
from tests.rating.results import NOW, result
from tests.refusals import refusal


def ids(page):
    return [summary.match_id for summary in page.matches]


def names(page):
    return "".join(leader.player.id or leader.pair.id for leader in page.leaders)


def score(met):
    return met.player.id or met.pair.id, met.wins, met.losses


async def test_players_and_pairs_have_a_leaderboard_for_each_variant(rating):
    await rating.play(pairs="PQ")
    await rating.play(pairs="PQ", variant="sea", goats=[0])
    assert names(await rating.leaderboard()) == "acbd"
    assert names(await rating.leaderboard(variant="sea")) == "bdac"
    assert names(await rating.leaderboard(variant="osel")) == ""
    first, second = (await rating.leaderboard(pairs=True)).leaders
    assert (first.rank, first.pair.id, first.rating.provisional, second.pair.id) == (1, "P", True, "Q")


async def test_established_ratings_come_before_provisional_ones(rating):
    for _ in range(10):
        await rating.play()
    await rating.play("wxyz")
    assert names(await rating.leaderboard()) == "acbdwyxz"


async def test_a_leaderboard_is_twenty_pages_of_fifty(rating):
    await rating.sql(
        "INSERT INTO rating.ratings SELECT n, 'kozel', false, 3000 - n, 50, 20, false"
        " FROM generate_series(1, 1100) n"
    )
    pages = [await rating.leaderboard()]
    while token := pages[-1].next_page_token:
        pages.append(await rating.leaderboard(page_token=token))
    assert [len(page.leaders) for page in pages] == [50] * 20
    assert [(leader.rank, leader.player.id) for page in pages for leader in page.leaders] == [
        (rank, str(rank)) for rank in range(1, 1001)
    ]


async def test_chosen_subjects_have_their_places_on_the_whole_leaderboard_however_low(rating):
    await rating.sql(
        "INSERT INTO rating.ratings SELECT n, 'kozel', false, 3000 - n, 50, 20, n = 1"
        " FROM generate_series(1, 1100) n"
    )
    await rating.hide(subject_ids=["5"], reason="ban", until=NOW + timedelta(days=1))

    async def places(most=10, **fields):
        page = await rating.leaders(subject_ids=["1", "1100", "unrated", "5", "7", "2"], most=most, **fields)
        return [(leader.rank, leader.player.id) for leader in page.leaders]

    assert await places() == [(1, "2"), (5, "7"), (1098, "1100"), (1099, "1")]
    assert await places(most=2) == [(1, "2"), (5, "7")]
    assert await places(pairs=True) == await places(variant="sea") == []


async def test_a_subject_is_hidden_while_any_of_its_reasons_lasts(rating):
    await rating.play()
    tomorrow = NOW + timedelta(days=1)
    await rating.hide(subject_ids=["a", "a", "b"], reason="ban", until=tomorrow)
    await rating.hide(subject_ids=["a"], reason="deleted", until=tomorrow)
    await rating.hide(subject_ids=[], reason="ban", until=tomorrow)
    await rating.recompute()
    page = await rating.leaderboard()
    assert (names(page), page.leaders[0].rank) == ("cd", 1)
    await rating.hide(subject_ids=["a", "b"], reason="ban")
    assert names(await rating.leaderboard()) == "cbd"
    await rating.hide(subject_ids=["a"], reason="deleted", until=NOW - timedelta(days=1))
    assert names(await rating.leaderboard()) == "acbd"


async def test_only_a_player_sees_their_own_and_their_pairs_private_casual_matches(rating):
    rated = await rating.play(pairs="PQ")
    private = await rating.play(pairs="PQ", rated=False)
    public = await rating.play(pairs="PQ", rated=False, public=True)
    assert (
        ids(await rating.history("a"))
        == ids(await rating.history("a", player_id="a"))
        == ids(await rating.history("c", pair_id="P"))
        == [public, private, rated]
    )
    for caller, whose in (("", {"player_id": "a"}), ("c", {"player_id": "a"}), ("b", {"pair_id": "P"})):
        assert ids(await rating.history(caller, **whose)) == [public, rated]
    assert await refusal(rating.history()) == "not_signed_in"


async def test_history_comes_in_pages_which_a_new_match_does_not_shift(rating):
    played = [await rating.play() for _ in range(4)][::-1]
    first = await rating.history("a", page_size=2)
    await rating.play()
    second = await rating.history("a", page_size=2, page_token=first.next_page_token)
    assert (ids(first) + ids(second), second.next_page_token) == (played, "")


async def test_a_match_shows_its_rating_changes_and_keeps_no_names(rating):
    played = result(pairs="PQ", public=True)
    played.summary.seats[0].player.name = played.summary.seats[0].pair.name = "Әлия"
    await rating.archive.add([played])
    match = await rating.match(played.summary.match_id)
    [summary] = (await rating.history("a")).matches
    assert (match.view.rated, match.view.public, len(match.rating_changes)) == (True, True, 6)
    assert summary.rating_changes == match.rating_changes
    assert "Әлия".encode() not in summary.SerializeToString()


async def test_a_profile_counts_all_matches_but_practice_and_abandoned_ones(rating):
    await rating.play(pairs="PQ", fish=(1, 4, 2, 0), at=NOW - timedelta(hours=1))
    await rating.play(pairs="PQ", goats=[0])
    await rating.play("abcx", pairs=("P", ""), rated=False, public=True, fish=(1, 0, 0, 0))
    await rating.play("abx", rated=False, public=True, goats=[2])
    await rating.play(["a", "", "", ""], rated=False, practice=True, fish=(9, 0, 0, 0))
    await rating.play(pairs="PQ", goats=[], ending=ENDING_ABANDONED, fish=(9, 0, 0, 0))

    player = await rating.profile("d", player_id="a")
    assert (player.matches, player.wins, player.goats, player.fish) == (4, 3, 1, 2)
    assert list(map(score, player.rivals)) == [("b", 2, 1), ("d", 1, 1), ("x", 2, 0)]
    assert score(player.against_you) == ("d", 1, 1)
    [chart] = player.charts
    assert (chart.rating.variant, chart.rating.matches) == ("kozel", 2)
    assert [point.at.seconds for point in chart.points] == [NOW.timestamp() - 3600, NOW.timestamp()]
    assert chart.points[0].points > chart.points[1].points == chart.rating.points

    pair = await rating.profile("b", pair_id="P")
    assert (pair.matches, pair.wins, pair.goats, pair.fish) == (3, 2, 1, 4)
    assert [(met.pair.id, met.wins, met.losses) for met in pair.rivals] == [("Q", 1, 1)]
    assert score(pair.against_you) == ("b", 2, 1)
    assert not (await rating.profile("c", player_id="a")).HasField("against_you")
    assert (await rating.profile(player_id="nobody")).ByteSize() == 0


async def test_a_chart_has_the_last_200_matches(rating):
    await rating.play()
    await rating.sql(
        "INSERT INTO rating.changes SELECT n, 'a', 'kozel', now(), 1, 0, n, false"
        " FROM generate_series(2, 300) n"
    )
    [chart] = (await rating.profile(player_id="a")).charts
    assert [point.points for point in chart.points] == list(range(101, 301))


async def test_a_request_that_makes_no_sense_is_refused(rating):
    calls = [
        rating.leaderboard(variant="chess"),
        *(rating.leaderboard(page_token=token) for token in ("-1", "1000", "x", "٥", "5\n")),
        rating.history("a", page_token="9" * 19),
        rating.history("a", page_size=501),
        rating.profile(),
        rating.ratings(variant="\0"),
        rating.ratings(subject_ids=["a"] * 20_001),
        *(rating.hide(subject_ids=["a"], reason=reason) for reason in ("", "\0", "x" * 101)),
        rating.hide(subject_ids=["a"], reason="ban", until={"seconds": 2**60}),
    ]
    for id_ in ("", "a\0", "a" * 65):
        calls += [
            rating.history("a", player_id=id_),
            rating.history(pair_id=id_),
            rating.profile(player_id=id_),
            rating.profile(pair_id=id_),
            rating.ratings(subject_ids=[id_]),
            rating.hide(subject_ids=[id_], reason="ban"),
        ]
    assert [await refusal(call) for call in calls] == ["bad_request"] * len(calls)
    assert await refusal(rating.match("a\0")) == "not_found"
