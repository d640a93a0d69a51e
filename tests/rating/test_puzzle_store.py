"""Loading the shipped puzzles, choosing among them, and forgetting solvers."""

import asyncio
from datetime import UTC, date, datetime

from kozel.internal.v1.puzzle_store_pb2 import StoredPuzzle
from kozel_rating.archive.hidden import DELETED, hide
from kozel_rating.puzzles import personal_data, solvers, store
from kozel_rating.puzzles.shipped import ShippedPuzzles, load
from tests.puzzles.solving import shipped


async def run(rating, function, *arguments, **options):
    async with rating.database.transaction() as db:
        return await function(db, *arguments, **options)


def fail(rating, solver_id, puzzle):
    return run(rating, solvers.record_attempt, solver_id, puzzle.id, "", solved=False, rates_puzzle=True)


async def test_replicas_load_the_file_at_once_and_a_new_file_keeps_ratings_links_and_the_day(rating):
    await asyncio.gather(*(ShippedPuzzles(rating.database).load_once() for _ in range(2)))
    assert await rating.sql("SELECT id FROM rating.puzzles") == sorted((one.id,) for one in shipped())
    daily = await run(rating, store.choose_daily, day := date(2027, 3, 8))
    kept, dropped, *_ = (one for one in shipped() if one.id != daily)
    await fail(rating, "a", kept)
    learnt = (await run(rating, store.find, kept.id)).rating
    assert learnt > kept.rating

    rewritten = StoredPuzzle.FromString(kept.SerializeToString())
    rewritten.options[0].candidate.chance = 0.5
    await run(rating, load, [rewritten])
    assert await run(rating, store.find, kept.id) == (rewritten, learnt, None)
    assert (await run(rating, store.find, dropped.id)).stored == dropped
    assert await run(rating, store.choose_next, "b", dropped.rating, 0, []) == kept.id
    assert await run(rating, store.choose_daily, day) == daily

    # A rollback brings its own puzzles back.
    await run(rating, load, [dropped])
    assert await run(rating, store.choose_next, "b", 1500, 0, []) == dropped.id


async def test_new_puzzles_come_first_then_skipped_ones_then_attempted_ones(rating):
    attempted, skipped, new = shipped()[:3]
    await run(rating, load, [attempted, skipped, new])
    await fail(rating, "a", attempted)
    for expected in (new, skipped):
        assert await run(rating, store.choose_next, "a", attempted.rating, 0, [skipped.id]) == expected.id
        await fail(rating, "a", expected)
    assert await run(rating, store.choose_next, "a", 1500, 0, [skipped.id, new.id]) == attempted.id


async def test_no_puzzle_has_a_second_day_before_all_have_had_one(rating):
    await run(rating, load, shipped()[:3])
    days = [await run(rating, store.choose_daily, date(2027, 1, day)) for day in range(1, 7)]
    assert len(set(days[:3])) == 3
    assert days[3:] == days[:3]


async def test_long_gone_devices_and_deleted_players_are_forgotten(rating):
    await run(rating, load, [puzzle := shipped()[0]])
    gone, recent = solvers.device_id("gone"), solvers.device_id("recent")
    for solver_id in (gone, "idle", "deleted"):
        await fail(rating, solver_id, puzzle)
    await rating.sql("UPDATE rating.solvers SET attempted_at = now() - interval '181 days'")
    await fail(rating, recent, puzzle)
    await run(rating, hide, ["deleted"], DELETED, datetime(9000, 1, 1, tzinfo=UTC))
    await personal_data.delete_expired(rating.database)
    assert await rating.sql("SELECT solver_id FROM rating.puzzle_attempts") == [(recent,), ("idle",)]
