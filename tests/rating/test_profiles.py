"""Who is shown which counts, and how a leaver and a deleted player come into them."""

import asyncio
from datetime import timedelta

from kozel.v1.table_pb2 import ENDING_ABANDONED
from kozel_rating.archive.retention import delete_old_casual_matches
from kozel_rating.stats.recount import recount
from tests.rating.results import NOW


def counts(profile):
    return profile.matches, profile.wins, profile.goats, profile.fish


def rivals(profile):
    return [(met.player.id or met.pair.id, met.wins, met.losses) for met in profile.rivals]


async def test_only_those_who_played_a_private_match_find_it_in_a_profile(rating):
    await rating.play(pairs="PQ", rated=False, fish=(2, 0, 0, 0))
    for stranger in ("", "z"):
        assert (await rating.profile(stranger, player_id="a")).ByteSize() == 0
        assert (await rating.profile(stranger, pair_id="P")).ByteSize() == 0

    await rating.play("axcy", pairs="PR", rated=False, public=True, goats=[0])
    for reader in ("", "c", "b"):
        seen = await rating.profile(reader, player_id="a")
        assert (counts(seen), rivals(seen)) == ((1, 0, 1, 0), [("x", 0, 1), ("y", 0, 1)])
    assert seen.against_you.wins == 1
    own = await rating.profile("a", player_id="a")
    assert (counts(own), len(own.rivals)) == ((2, 1, 1, 2), 4)
    assert rivals(await rating.profile("b", pair_id="P")) == [("R", 0, 1)]
    assert rivals(await rating.profile("c", pair_id="P")) == [("Q", 1, 0), ("R", 0, 1)]


async def test_leaving_a_rated_match_is_a_loss_in_the_profile_as_in_the_rating(rating):
    await rating.play(pairs="PQ", left=[0])
    for reader in ("", "a"):
        leaver, pair = await rating.profile(reader, player_id="a"), await rating.profile(reader, pair_id="P")
        assert (counts(leaver), rivals(leaver)) == ((1, 0, 1, 0), [("b", 0, 1), ("d", 0, 1)])
        assert (counts(pair), rivals(pair)) == ((1, 0, 1, 0), [("Q", 0, 1)])
    assert counts(await rating.profile(player_id="c")) == (1, 1, 0, 0)

    await rating.play("wxyz", goats=[], ending=ENDING_ABANDONED, left=[0])
    assert counts(await rating.profile(player_id="w")) == (1, 0, 1, 0)
    assert counts(await rating.profile(player_id="x")) == (0, 0, 0, 0)

    await rating.play("klmn", rated=False, public=True, left=[0])
    assert counts(await rating.profile(player_id="k")) == (1, 1, 0, 0)


async def test_nothing_of_a_deleted_player_is_served_but_their_seat_in_others_matches(rating):
    match_id = await rating.play(pairs="PQ")
    await rating.hide(subject_ids=["a", "P"], reason="deleted", until=NOW + timedelta(days=9999))
    await rating.hide(subject_ids=["c"], reason="ban", until=NOW + timedelta(days=1))

    for whose in ({"player_id": "a"}, {"pair_id": "P"}):
        assert (await rating.profile("b", **whose)).ByteSize() == 0
        assert not (await rating.history("b", **whose)).matches
    assert [one.matches for one in (await rating.ratings(subject_ids=["P", "Q"])).ratings] == [0, 1]
    opponent = await rating.profile(player_id="b")
    assert (counts(opponent), rivals(opponent)) == ((1, 0, 1, 0), [("c", 0, 1)])
    for match in (await rating.match(match_id), *(await rating.history("b")).matches):
        assert {change.subject_id for change in match.rating_changes} == set("bcdQ")
    assert (await rating.profile(player_id="c")).charts


async def test_what_an_older_replica_archives_is_recounted_once(rating):
    await rating.play(pairs="PQ", left=[0], fish=(1, 0, 0, 0))
    await rating.play(pairs="PQ", rated=False)
    await rating.play("abx", rated=False, public=True, at=NOW - timedelta(days=9))
    right = await rating.everything()
    for statement in (
        "UPDATE rating.matches SET recounted = false",
        "TRUNCATE rating.listed_tallies, rating.listed_meetings",
        "UPDATE rating.tallies SET wins = wins + 1, goats = goats - 1 WHERE subject_id IN ('a', 'P')",
        "UPDATE rating.meetings SET wins = wins + 1 WHERE subject_id IN ('a', 'P')",
    ):
        await rating.sql(statement)
    await delete_old_casual_matches(rating.database, days=1)

    await asyncio.gather(*(recount(rating.database, batch=1) for _ in range(3)))
    await recount(rating.database)
    assert await rating.everything() == right
