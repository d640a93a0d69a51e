"""Voided matches leave no trace in any rating or count, and an undo puts everything back."""

import asyncio
from datetime import timedelta

from prometheus_client import REGISTRY

from kozel_api.times import timestamp
from kozel_rating.ratings.recompute import alone
from kozel_rating.stats.recount import recount
from kozel_rating.voiding import choosing
from kozel_rating.voiding.steps import keep_voided_out, take_voiding_step
from tests.rating.replica import deliver
from tests.rating.results import NOW, evenings, result
from tests.refusals import refusal
from tests.waiting import eventually

DERIVED = ("ratings", "recent_wins", "tallies", "meetings", "listed_tallies", "listed_meetings")


async def numbers(rating):
    """Returns all that follows from the matches, with each change under its match's id."""
    found = {table: await rating.sql(f"SELECT * FROM rating.{table}") for table in DERIVED}
    found["changes"] = await rating.sql(
        "SELECT id, subject_id, at, verdict, before, after, repeated "
        "FROM rating.changes JOIN rating.matches ON number = match_number"
    )
    return found


async def numbers_of(rating, results):
    """Empties the archive, and returns the numbers that these results give."""
    tables = ", ".join(f"rating.{table}" for table in (*DERIVED, "changes", "matches"))
    await rating.sql(f"TRUNCATE {tables} CASCADE")
    await deliver(rating, results, at_once=100)
    return await numbers(rating)


async def step(rating, voiding_id, match_ids, undo=False):
    request = {"voiding_id": voiding_id, "match_ids": match_ids, "undo": undo}
    assert not (await rating.apply_voiding(**request)).HasField("effect")
    await take_voiding_step(rating.database)
    answer = await rating.apply_voiding(**request)
    assert answer.HasField("effect")
    return answer.effect


async def test_overlapping_voidings_give_the_archive_without_their_matches_and_undo_apart(rating):
    results = list(evenings(120))
    whole = await numbers_of(rating, results)
    pair = set((await rating.find_matches(player_id="a", partner_id="b")).match_ids)
    fed = set((await rating.find_matches(player_id="a", opponent_ids=["c"])).match_ids)
    assert pair & fed and pair - fed and fed - pair  # noqa: PT018

    def without(match_ids):
        return numbers_of(rating, [one for one in results if one.summary.match_id not in match_ids])

    expected = [await without(pair), await without(pair | fed), await without(fed), whole]
    assert await without(set()) == whole
    steps = [("pair", pair, False), ("fed", fed, False), ("pair", pair, True), ("fed", fed, True)]
    flipped = [pair, fed - pair, pair - fed, fed]
    for taken, right, match_ids in zip(steps, expected, flipped, strict=True):
        before = await numbers(rating)
        effect = await step(rating, *taken)
        assert await numbers(rating) == right
        assert {match.match_id for match in effect.matches} == match_ids
        was, now = ({row[:2]: round(row[3]) for row in each["ratings"]} for each in (before, right))
        assert effect.shifts
        for shift in effect.shifts:
            key = shift.subject_id, shift.variant
            assert (shift.before, shift.after) == (was.get(key, 1500), now.get(key, 1500))
        assert (await rating.recompute()).changed == 0
        assert await numbers(rating) == right


async def test_a_choice_goes_by_seats_and_period_and_is_fixed_by_its_preview(rating, monkeypatch):
    old = await rating.play(at=NOW - timedelta(days=2))
    new = await rating.play("dcba", variant="sea")
    opposed = await rating.play("acbd")
    await rating.play(rated=False, public=True)

    async def found(**choice):
        return list((await rating.find_matches(player_id="a", **choice)).match_ids)

    preview = await rating.find_matches(player_id="a", partner_id="c")
    assert (preview.match_ids, preview.player_ids) == ([old, new], list("abcd"))
    assert await found(partner_id="c", since=timestamp(NOW)) == [new]
    assert await found(partner_id="c", until=timestamp(NOW)) == [old]
    fed = await rating.find_matches(player_id="a", opponent_ids=["c", "stranger"])
    assert (fed.match_ids, fed.opponent_ids) == ([opposed], ["c"])
    later = await rating.play(at=NOW - timedelta(days=1))
    assert await found(partner_id="c", up_to=preview.up_to) == [old, new]
    assert await found(partner_id="c") == [old, new, later]
    assert await refusal(found(partner_id="c", since={"seconds": 2**60})) == "bad_request"
    monkeypatch.setattr(choosing, "MAX_MATCHES", 2)
    assert await refusal(found(partner_id="c")) == "too_many"


async def test_a_voided_match_stays_in_history_and_leaves_the_profile_and_the_repeat_count(rating):
    voided = await rating.play()
    await step(rating, "one", [voided])
    assert not (await rating.leaderboard()).leaders
    profile = await rating.profile(player_id="b")
    assert (profile.matches, list(profile.charts), list(profile.rivals)) == (0, [], [])
    await rating.play()
    counted, kept = (await rating.history(player_id="b")).matches
    assert (kept.match_id, kept.voided, list(kept.rating_changes)) == (voided, True, [])
    assert (counted.voided, [change.repeated for change in counted.rating_changes]) == (False, [False] * 4)
    assert (await rating.match(voided)).voided


async def test_a_step_that_is_interrupted_or_asked_twice_is_taken_once(rating):
    kept, voided = result(), result()
    expected = await numbers_of(rating, [kept])
    await rating.archive.add([voided])
    before = await numbers(rating)
    request = {"voiding_id": "one", "match_ids": [voided.summary.match_id]}
    await asyncio.gather(rating.apply_voiding(**request), rating.apply_voiding(**request))
    async with alone(rating.database):
        await take_voiding_step(rating.database)
    assert REGISTRY.get_sample_value("kozel_voidings_waiting") == 1
    async with rating.database.transaction() as obstacle:
        # Holds the step at its very end.
        await obstacle.exec_driver_sql("SELECT FROM rating.listed_meetings FOR UPDATE")
        taking = asyncio.create_task(take_voiding_step(rating.database))
        await eventually(lambda: rating.sql("SELECT pid FROM pg_locks WHERE NOT granted"))
        taking.cancel()
        await asyncio.wait([taking])
    assert await numbers(rating) == before
    assert not (await rating.match(voided.summary.match_id)).voided

    async def is_done():
        await asyncio.gather(take_voiding_step(rating.database), take_voiding_step(rating.database))
        return (await rating.apply_voiding(**request)).HasField("effect")

    await eventually(is_done)
    assert await is_done()
    assert REGISTRY.get_sample_value("kozel_voidings_waiting") == 0
    assert await numbers(rating) == expected


async def test_ratings_that_an_older_release_has_recomputed_are_put_right(rating):
    await rating.play()
    await step(rating, "one", [await rating.play()])
    right = await numbers(rating)
    # It recomputes as if the table of voided matches were empty.
    [(number, voiding_id)] = await rating.sql("DELETE FROM rating.voided_matches RETURNING *")
    assert (await rating.recompute()).changed == 4
    await rating.sql(f"INSERT INTO rating.voided_matches VALUES ({number}, '{voiding_id}')")
    await keep_voided_out(rating.database)
    assert await numbers(rating) == right


async def test_a_match_that_an_older_release_archived_is_voided_before_its_recount(rating):
    voided = await rating.play()
    await rating.sql("UPDATE rating.matches SET recounted = false")
    await rating.sql("TRUNCATE rating.listed_tallies, rating.listed_meetings")
    await step(rating, "one", [voided])
    await recount(rating.database)
    assert not any((await numbers(rating)).values())
