import asyncio
import random

import pytest
from psycopg.errors import IntegrityError

from kozel_api.conduct import leavers
from kozel_rating.ratings.calculation import State, rate
from kozel_rating.ratings.recompute import alone, recompute
from kozel_rating.ratings.store import lock_ratings
from tests.rating.replica import deliver, running_replica
from tests.rating.results import evenings, result
from tests.refusals import refusal
from tests.waiting import eventually


async def unnumbered(replica):
    """Returns all that is stored, with each match's place in the order instead of its number."""
    stored = await replica.everything()
    places = {row[0]: place for place, row in enumerate(stored["rating.matches"])}
    for table, at in (("rating.matches", 0), ("rating.appearances", 1), ("rating.changes", 0)):
        stored[table] = [(*row[:at], places[row[at]], *row[at + 1 :]) for row in stored[table]]
    return stored


async def test_a_result_delivered_twice_changes_everything_once(rating):
    """A replica that dies between its commit and its ack causes just this."""
    played = result(pairs="PQ")
    await rating.archive.add([played])
    once = await rating.everything()
    await rating.archive.add([played])
    assert await rating.everything() == once
    ratings = (await rating.ratings(subject_ids=["P", "new", "b", "P"])).ratings
    step = ratings[0].points - 1500
    assert step > 0
    assert [(each.points, each.matches) for each in ratings] == [
        (1500 + step, 1),
        (1500, 0),
        (1500 - step, 1),
        (1500 + step, 1),
    ]


async def test_a_result_that_fails_at_its_last_step_leaves_nothing(rating):
    await rating.sql("ALTER TABLE rating.changes ADD CHECK (false)")
    with pytest.raises(IntegrityError):
        await rating.play()
    assert not any((await rating.everything()).values())


async def test_the_stored_ratings_are_those_of_the_pure_calculation(rating):
    results, state = list(evenings(30)), State()
    await deliver(rating, results)
    for each in results:
        expected = rate(state, each.summary) if each.summary.rated else []
        stored = (await rating.archive.find(each.summary.match_id)).summary.rating_changes
        assert list(stored) == sorted(expected, key=lambda change: change.subject_id)
    assert await rating.sql(
        "SELECT subject_id, variant, is_pair, mu, sigma, matches FROM rating.ratings"
    ) == sorted((*subject, *skill) for subject, skill in state.skills.items())


@pytest.mark.parametrize("seed", range(3))
async def test_any_batches_with_any_repeats_store_what_one_at_a_time_does(rating, seed):
    generator, results = random.Random(seed), list(evenings(40 + seed))
    generator.shuffle(results)
    await deliver(rating, results)
    one_at_a_time = await unnumbered(rating)
    await rating.sql(f"TRUNCATE {', '.join(one_at_a_time)}")

    done = 0
    while done < len(results):
        new = results[done : done + generator.choice([1, 2, 5, 30])]
        done += len(new)
        await rating.archive.add(new + generator.choices(results[:done], k=generator.randrange(4)))
    in_batches = await rating.everything()
    assert await unnumbered(rating) == one_at_a_time
    assert (await rating.recompute()).changed == 0
    assert await rating.everything() == in_batches


async def test_two_batches_of_the_same_casual_results_in_opposite_orders_do_not_deadlock(rating):
    results = [result(rated=False) for _ in range(3)]

    async def both_wait():
        return len(await rating.sql("SELECT pid FROM pg_locks WHERE NOT granted")) == 2

    async with rating.database.transaction() as obstacle:
        # Holds each batch at the middle result, once it has inserted whatever it puts before that.
        await obstacle.exec_driver_sql(
            "INSERT INTO rating.matches (id, finished_at, rated, summary, record) "
            f"VALUES ('{results[1].summary.match_id}', now(), false, '', '')"
        )
        adding = asyncio.gather(rating.archive.add(results), rating.archive.add(results[::-1]))
        await eventually(both_wait)
        await obstacle.exec_driver_sql("DELETE FROM rating.matches")
    await adding
    assert await rating.sql("SELECT wins FROM rating.tallies WHERE subject_id = 'a'") == [(3,)]


async def test_a_match_can_be_asked_for_without_its_view(rating):
    match_id = await rating.play()
    whole, brief = await rating.match(match_id), await rating.match(match_id, without_view=True)
    assert (whole.HasField("view"), len(brief.rating_changes)) == (True, 4)
    whole.ClearField("view")
    assert brief == whole


async def test_what_two_replicas_apply_at_once_is_what_a_recomputation_gives(rating, empty_database):
    results = list(evenings(80))
    async with running_replica(empty_database) as other:
        await asyncio.gather(
            *(
                deliver(replica, results[start::3], at_once)
                for start in range(3)
                for replica, at_once in ((rating, 3), (other, 7))
            )
        )
    applied = await rating.everything()
    assert len(applied["rating.matches"]) == len(results)
    counted = await rating.sql("SELECT sum(wins + goats) FROM rating.tallies WHERE length(subject_id) = 1")
    summaries = [each.summary for each in results]
    assert counted == [(sum(4 if one.outcome.goats else one.rated * len(leavers(one)) for one in summaries),)]

    rated = sum(each.summary.rated for each in results)
    for report in (await rating.recompute(), await recompute(rating.database, batch=7)):
        assert (report.matches, report.ratings, report.changed) == (rated, len(applied["rating.ratings"]), 0)
        assert await rating.everything() == applied


async def test_a_recomputation_corrects_what_is_wrong_missing_or_extra(rating):
    await deliver(rating, evenings(20))
    sound = await rating.everything()
    for damage in (
        "UPDATE rating.ratings SET mu = mu + 1e-9 WHERE subject_id = 'a' AND variant = 'kozel'",
        "DELETE FROM rating.ratings WHERE subject_id = 'b' AND variant = 'kozel'",
        "INSERT INTO rating.ratings VALUES ('nobody', 'osel', false, 3000, 1, 50, false)",
        "UPDATE rating.changes SET after = 0 WHERE subject_id = 'c'",
        "INSERT INTO rating.changes VALUES (999, 'a', 'kozel', now(), 1, 1, 2, false)",
        "UPDATE rating.recent_wins SET wins = 50",
    ):
        await rating.sql(damage)
    assert (await rating.recompute()).changed == 3
    assert await rating.everything() == sound


async def test_an_empty_archive_can_be_recomputed(rating):
    report = await rating.recompute()
    assert (report.matches, report.ratings, report.changed) == (0, 0, 0)


async def test_at_a_recomputations_last_step_rated_results_wait_and_all_else_goes_on(rating):
    await rating.play()
    await rating.sql("UPDATE rating.ratings SET mu = 7")
    waiting = result()
    async with rating.database.transaction() as obstacle:
        # Holds the recomputation at its last step.
        await obstacle.exec_driver_sql("SELECT FROM rating.ratings WHERE subject_id = 'd' FOR UPDATE")
        recomputing = asyncio.create_task(rating.recompute())
        await eventually(lambda: rating.sql("SELECT pid FROM pg_locks WHERE NOT granted"))
        assert await refusal(rating.archive.add([waiting])) == "unavailable"
        await rating.play(rated=False)
        assert [leader.rating.points for leader in (await rating.leaderboard()).leaders] == [7] * 4
    assert (await recomputing).changed == 4
    await rating.archive.add([waiting])
    assert (await rating.recompute()).changed == 0


async def test_results_are_rated_until_a_recomputation_has_caught_up_with_them(rating):
    await rating.play()
    await rating.sql("UPDATE rating.changes SET after = 7")
    async with rating.database.transaction() as obstacle:
        # Holds the recomputation at its first batch.
        await obstacle.exec_driver_sql("SELECT FROM rating.changes FOR UPDATE")
        recomputing = asyncio.create_task(rating.recompute())
        await eventually(lambda: rating.sql("SELECT pid FROM pg_locks WHERE NOT granted"))
        await rating.play()
    report = await recomputing
    assert (report.matches, report.changed) == (2, 0)


async def test_a_recomputation_that_is_cancelled_changes_nothing_and_lets_results_in(rating):
    await rating.play()
    await rating.sql("UPDATE rating.changes SET after = 7; UPDATE rating.ratings SET mu = 7")
    before = await rating.everything()
    async with rating.database.transaction() as obstacle:
        await obstacle.exec_driver_sql("SELECT FROM rating.ratings WHERE subject_id = 'd' FOR UPDATE")
        recomputing = asyncio.create_task(rating.recompute())
        await eventually(lambda: rating.sql("SELECT pid FROM pg_locks WHERE NOT granted"))
        recomputing.cancel()
        async with rating.database.transaction() as db:
            await lock_ratings(db, timeout_ms=60_000)
    assert await rating.everything() == before


async def test_a_second_recomputation_is_refused_for_now(rating):
    async with alone(rating.database):
        assert await refusal(recompute(rating.database)) == "unavailable"


async def test_a_match_with_a_guest_is_archived_as_casual_whatever_it_says(rating):
    played = result()
    played.summary.seats[0].player.guest = True
    await rating.archive.add([played])
    assert not (await rating.match(played.summary.match_id)).view.rated
    assert not (await rating.leaderboard()).leaders
    assert (await rating.recompute()).matches == 0
