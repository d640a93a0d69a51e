"""A player's or a pair's page. Its counts are kept as matches end, so reading one adds nothing up."""

from collections.abc import Mapping
from itertools import filterfalse
from typing import Any

from sqlalchemy import Row, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.rating_pb2 import GetProfileResponse, HeadToHead, Rating, RatingChart
from kozel_rating.archive.hidden import is_deleted
from kozel_rating.archive.match_kinds import VARIANTS, is_listed
from kozel_rating.archive.store import is_own
from kozel_rating.ratings.schema import changes, ratings
from kozel_rating.ratings.skill import Skill
from kozel_rating.ratings.store import rating_to_proto
from kozel_rating.stats.counts import Sums
from kozel_rating.stats.schema import Counts, all_counts, listed_counts
from kozel_rating.storage.bulk import increment_rows

CHART_POINTS = 200
RIVALS = 10


async def count_matches(db: AsyncConnection, summaries: Mapping[int, MatchSummary]) -> None:
    """Adds newly archived matches to the counts of those who played them."""
    listed = Sums()
    for summary in filter(is_listed, summaries.values()):
        listed.count(summary)
    every = listed.copy()
    for summary in filterfalse(is_listed, summaries.values()):
        every.count(summary)
    await store_sums(db, all_counts, every)
    await store_sums(db, listed_counts, listed)


async def store_sums(db: AsyncConnection, counts: Counts, sums: Sums) -> None:
    for table, amounts, columns in (
        (counts.tallies, sums.tallies, ("wins", "goats", "fish")),
        (counts.meetings, sums.meetings, ("matches", "wins")),
    ):
        rows = [(*key, *added) for key, added in amounts.items() if any(added)]
        await increment_rows(db, table, rows, *columns)


async def profile_of(
    db: AsyncConnection, subject_id: str, is_pair: bool, reader_id: str
) -> GetProfileResponse:
    """Returns the profile as the reader may see it: only one's own counts private matches."""
    profile = GetProfileResponse()
    if await db.scalar(select(is_deleted(subject_id))):
        return profile
    tallies, meetings = all_counts if await is_own(db, subject_id, is_pair, reader_id) else listed_counts
    for row in await db.execute(select(tallies).where(tallies.c.subject_id == subject_id)):
        profile.matches = row.wins + row.goats
        profile.wins, profile.goats, profile.fish = row.wins, row.goats, row.fish

    rated = await db.execute(select(ratings).where(ratings.c.subject_id == subject_id))
    skills = {row.variant: Skill(row.mu, row.sigma, row.matches) for row in rated}
    for variant in filter(skills.__contains__, VARIANTS):
        profile.charts.append(await _chart(db, subject_id, rating_to_proto(variant, skills[variant])))

    rivals = (
        select(meetings)
        .where(meetings.c.subject_id == subject_id, meetings.c.opponent_is_pair == is_pair)
        .where(~is_deleted(meetings.c.opponent_id))
        .order_by(meetings.c.matches.desc(), meetings.c.opponent_id)
    )
    profile.rivals.extend(map(_head_to_head, await db.execute(rivals.limit(RIVALS))))
    if reader_id:
        # The reader played in every one of these, so the private ones are no secret.
        met = select(all_counts.meetings).filter_by(subject_id=subject_id, opponent_id=reader_id)
        for row in await db.execute(met):
            profile.against_you.CopyFrom(_head_to_head(row))
    return profile


async def _chart(db: AsyncConnection, subject_id: str, rating: Rating) -> RatingChart:
    latest = (
        select(changes.c.at, changes.c.after)
        .where(changes.c.subject_id == subject_id, changes.c.variant == rating.variant)
        .order_by(changes.c.match_number.desc())
        .limit(CHART_POINTS)
    )
    chart = RatingChart(rating=rating)
    for at, points in reversed((await db.execute(latest)).all()):
        chart.points.add(points=points).at.seconds = int(at.timestamp())
    return chart


def _head_to_head(row: Row[*tuple[Any, ...]]) -> HeadToHead:
    return HeadToHead(
        player=None if row.opponent_is_pair else Player(id=row.opponent_id),
        pair=Pair(id=row.opponent_id) if row.opponent_is_pair else None,
        wins=row.wins,
        losses=row.matches - row.wins,
    )
