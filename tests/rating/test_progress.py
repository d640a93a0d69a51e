from datetime import timedelta

import pytest

from kozel.v1.progress_pb2 import GetProgressResponse
from kozel_api.times import timestamp
from kozel_rating.archive.retention import delete_old_casual_matches
from kozel_rating.progress import rpc
from kozel_rating.progress.personal_data import erase_leftover_progress
from tests.rating.results import NOW
from tests.refusals import refusal

pytestmark = pytest.mark.usefixtures("bot")
LATER = timestamp(NOW + timedelta(days=1))


def matches_in(progress):
    return [point.match_id for point in progress.points]


def partners_in(progress):
    return [(each.partner.id, each.matches, each.accuracy.percent) for each in progress.partners]


async def seen_in(rating, match_id, caller=""):
    answer = await rating.match_accuracy(match_id, caller)
    return {each.seat: each.accuracy.percent for each in answer.accuracies}


async def test_accuracy_is_private_until_shown_and_then_only_that_of_listed_matches(reviews, rating):
    rated, public = await reviews.play(), await reviews.play("badc", rated=False, public=True)
    private = await reviews.play("abed", rated=False)
    practice = await reviews.play(["a", "", "", ""], rated=False, practice=True)
    played_on = await reviews.play(["a", "", "", ""], rated=False, practice=True, copied=True)
    assert await rating.progress("a") == GetProgressResponse(unreviewed=4, unreviewed_match_id=practice)
    await reviews.in_background()

    own = await rating.progress("a")
    assert (matches_in(own.progress), matches_in(own.practice)) == ([rated, public, private], [practice])
    assert [point.percent for point in own.progress.points] == [100, 87.5, 100]
    assert partners_in(own.progress) == [("c", 2, 93.75), ("e", 1, 100)]
    assert (own.shown, own.unreviewed, partners_in(own.practice)) == (False, 0, [])
    assert [await seen_in(rating, one, "a") for one in (rated, practice, played_on)] == [{0: 100}] * 2 + [{}]

    async def check_that_nobody_else_sees_it():
        for caller in ("", "c"):
            assert await rating.progress(caller, player_id="a") == GetProgressResponse()
        assert [await seen_in(rating, rated, caller) for caller in ("", "c")] == [{}, {2: 75}]

    await check_that_nobody_else_sees_it()
    for _ in range(2):
        await rating.show_progress("a", shown=True)
    shown = await rating.progress(player_id="a")
    assert (matches_in(shown.progress), partners_in(shown.progress)) == ([rated, public], [("c", 2, 93.75)])
    assert [field.name for field, _ in shown.ListFields()] == ["shown", "progress"]
    assert await rating.progress("a", as_shown=True) == shown
    assert [await seen_in(rating, one) for one in (rated, private, practice)] == [{0: 100}, {}, {}]
    assert await seen_in(rating, private, "e") == {2: 75}
    listed = (await rating.accuracies("a")).accuracies
    assert [each.match_id for each in listed if each.shown] == [public, rated]
    await rating.show_progress("a", shown=False)
    await check_that_nobody_else_sees_it()


async def test_a_deleted_player_is_erased_and_a_banned_one_stays_a_partner(reviews, rating):
    both = [await reviews.play(), await reviews.play("abed")]
    await reviews.in_background()
    await rating.show_progress("c", shown=True)
    late = await reviews.play()
    await rating.hide(subject_ids=["e"], reason="ban/e", until=LATER)
    await rating.hide(subject_ids=["c"], reason="deleted", until=LATER)
    await reviews.in_background()

    async def kept_of(player):
        tables = ("accuracies", "shown_progress")
        return [
            len(await rating.sql(f"SELECT 1 FROM rating.{t} WHERE player_id = '{player}'")) for t in tables
        ]

    assert (await kept_of("c"), await kept_of("e")) == ([0, 0], [1, 0])
    progress = (await rating.progress("a")).progress
    assert (matches_in(progress), partners_in(progress)) == ([*both, late], [("e", 1, 100)])

    # As an older replica deletes somebody.
    await rating.show_progress("a", shown=True)
    await rating.sql("INSERT INTO rating.hidden VALUES ('a', 'deleted', '9000-01-01')")
    assert (await rating.progress(player_id="a"), await seen_in(rating, late)) == (GetProgressResponse(), {})
    await erase_leftover_progress(rating.database)
    assert (await kept_of("a"), await kept_of("b")) == ([0, 0], [3, 0])


async def test_accuracies_are_listed_by_pages_and_expire_with_their_casual_match(
    reviews, rating, monkeypatch
):
    monkeypatch.setattr(rpc, "PAGE_SIZE", 1)
    long_ago = NOW - timedelta(days=40)
    rated, casual = [await reviews.play(rated=rated, at=long_ago) for rated in (True, False)]
    await reviews.in_background()
    first = await rating.accuracies("a")
    second = await rating.accuracies("a", page_token=first.next_page_token)
    assert [each.match_id for each in (*first.accuracies, *second.accuracies)] == [casual, rated]
    assert second.next_page_token == ""

    await delete_old_casual_matches(rating.database, 30)
    assert matches_in((await rating.progress("a")).progress) == [rated]
    assert await rating.sql("SELECT count(DISTINCT match_number) FROM rating.round_reviews") == [(1,)]
    assert await refusal(rating.match_accuracy(casual, "a")) == "not_found"
    assert await refusal(rating.progress(player_id="no such\0id")) == "bad_request"
