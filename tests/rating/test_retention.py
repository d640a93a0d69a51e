from datetime import timedelta

from kozel_rating.archive.retention import delete_expired_hiding, delete_old_casual_matches
from kozel_rating.ratings.retention import delete_old_wins
from tests.rating.results import NOW

LONG_AGO = NOW - timedelta(days=100)


async def test_old_casual_matches_go_only_if_asked_and_rated_ones_never(rating):
    for _ in range(5):
        await rating.play(rated=False, at=NOW - timedelta(days=31))
    kept = [await rating.play(at=LONG_AGO), await rating.play(rated=False, at=NOW - timedelta(days=29))]

    await delete_old_casual_matches(rating.database, days=0)
    assert len((await rating.history("a")).matches) == 7
    await delete_old_casual_matches(rating.database, days=30, batch=2)
    assert [summary.match_id for summary in (await rating.history("a")).matches] == kept[::-1]
    assert await rating.sql("SELECT count(*) FROM rating.appearances") == [(8,)]
    assert (await rating.profile("a", player_id="a")).matches == 7


async def test_forgetting_old_wins_and_lapsed_reasons_changes_no_rating(rating):
    await rating.play(at=LONG_AGO)
    await rating.play("wxyz")
    await rating.hide(subject_ids=["a"], reason="ban", until=LONG_AGO)
    await rating.hide(subject_ids=["b"], reason="ban", until=NOW + timedelta(days=1))
    await delete_expired_hiding(rating.database)
    await delete_old_wins(rating.database)
    assert await rating.sql("SELECT DISTINCT winner_id FROM rating.recent_wins") == [("w",), ("y",)]
    assert await rating.sql("SELECT subject_id FROM rating.hidden") == [("b",)]
    await rating.play()
    assert (await rating.recompute()).changed == 0
