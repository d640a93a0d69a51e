"""A player's or a pair's page. Its counts are kept as matches end, so reading one adds nothing up."""

from typing import Any

from sqlalchemy import Row, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.rating_pb2 import GetProfileResponse, HeadToHead, Rating, RatingChart
from kozel_rating.counts import is_counted, meetings_of, tallies_of
from kozel_rating.ledger import rating_to_proto
from kozel_rating.rows import add_up
from kozel_rating.schema import changes, meetings, ratings, tallies
from kozel_rating.skill import Skill
from kozel_rating.verdicts import VARIANTS

CHART_POINTS = 200
RIVALS = 10


async def count(db: AsyncConnection, summary: MatchSummary) -> None:
    if is_counted(summary):
        await add_up(db, tallies, tallies_of(summary), "wins", "goats", "fish")
        await add_up(db, meetings, meetings_of(summary), "matches", "wins")


async def profile_of(
    db: AsyncConnection, subject_id: str, is_pair: bool, reader_id: str
) -> GetProfileResponse:
    profile = GetProfileResponse()
    for row in await db.execute(select(tallies).where(tallies.c.subject_id == subject_id)):
        profile.matches = row.wins + row.goats
        profile.wins, profile.goats, profile.fish = row.wins, row.goats, row.fish

    rated = await db.execute(select(ratings).where(ratings.c.subject_id == subject_id))
    skills = {row.variant: Skill(row.mu, row.sigma, row.matches) for row in rated}
    for variant in filter(skills.__contains__, VARIANTS):
        profile.charts.append(await _chart(db, subject_id, rating_to_proto(variant, skills[variant])))

    met = select(meetings).where(meetings.c.subject_id == subject_id)
    rivals = met.where(meetings.c.opponent_is_pair == is_pair).order_by(
        meetings.c.matches.desc(), meetings.c.opponent_id
    )
    profile.rivals.extend(map(_head_to_head, await db.execute(rivals.limit(RIVALS))))
    if reader_id:
        for row in await db.execute(met.where(meetings.c.opponent_id == reader_id)):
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
