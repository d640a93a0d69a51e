"""Rated matches that a moderator has voided. They stay in the archive, and count for nothing."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, Exists, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.archive_pb2 import MatchSummary
from kozel_rating.archive.schema import voided_matches


def is_voided(match_number: ColumnElement[int]) -> Exists:
    return exists().where(voided_matches.c.match_number == match_number)


async def mark_voided(db: AsyncConnection, summaries: Mapping[int, MatchSummary]) -> None:
    """Sets `voided` in summaries that already have their rating changes, of which a voided one has none."""
    if numbers := [number for number, one in summaries.items() if one.rated and not one.rating_changes]:
        voided = voided_matches.c.match_number
        for number in await db.scalars(select(voided).where(voided.in_(numbers))):
            summaries[number].voided = True
