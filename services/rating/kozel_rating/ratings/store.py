"""Applies rated matches to the ratings in PostgreSQL, and reads ratings and their changes."""

import asyncio
import zlib
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from psycopg.errors import LockNotAvailable
from sqlalchemy import ARRAY, BigInteger, Table, Text, any_, exc, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.errors_pb2 import ERROR_CODE_UNAVAILABLE
from kozel.v1.rating_pb2 import Rating, RatingChange, Verdict
from kozel_api.refusal import RefusedError
from kozel_rating.archive.hidden import is_deleted
from kozel_rating.ratings.calculation import State, Subject, Victory, rate, subjects_in, victories_in
from kozel_rating.ratings.repeats import RecentWins
from kozel_rating.ratings.schema import changes, ratings, recent_wins
from kozel_rating.ratings.skill import Skill
from kozel_rating.storage.bulk import insert_rows, select_by_keys, upsert_rows

# Replicas of every release must take the same lock, so its name never changes.
_LOCK = zlib.crc32(b"kozel/rating/ledger")


class Change(NamedTuple):
    """A row of `changes`."""

    match_number: int
    subject_id: str
    variant: str
    at: datetime
    verdict: Verdict.ValueType
    before: int
    after: int
    repeated: bool


class RatingTables(NamedTuple):
    """The tables that hold the ratings: the live ones, or a recomputation's drafts."""

    ratings: Table
    recent_wins: Table


LIVE = RatingTables(ratings, recent_wins)


async def lock_if_rated(db: AsyncConnection, summary: MatchSummary) -> None:
    """Takes the lock before the match has a number, so that matches are rated in the order of numbers."""
    if summary.rated:
        await lock_ratings(db)


async def rate_match(db: AsyncConnection, number: int, summary: MatchSummary) -> None:
    """Changes the ratings for a newly archived match, if it is rated, and stores the changes."""
    if summary.rated:
        await insert_rows(db, changes, await apply_matches(db, LIVE, {number: summary}))


async def lock_ratings(db: AsyncConnection, timeout_ms: int = 250) -> None:
    """Keeps every other transaction, on any replica, from changing a rating until this one ends.

    Raises UNAVAILABLE if the lock is not free in time.
    """
    await db.execute(select(func.set_config("lock_timeout", str(timeout_ms), True)))
    try:
        await db.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    except exc.OperationalError as error:
        if isinstance(error.orig, LockNotAvailable):
            raise RefusedError(
                ERROR_CODE_UNAVAILABLE, "the ratings are busy, perhaps being recomputed: try again later"
            ) from None
        raise
    await db.execute(select(func.set_config("lock_timeout", "0", True)))


async def apply_matches(
    db: AsyncConnection, tables: RatingTables, summaries: Mapping[int, MatchSummary]
) -> list[Change]:
    """Rates the matches, given by number and in order. The caller holds the lock and stores the changes."""
    subjects = {subject for summary in summaries.values() for subject in subjects_in(summary)}
    victories = {victory for summary in summaries.values() for victory in victories_in(summary)}
    state = State()
    for row in await select_by_keys(db, tables.ratings, subjects):
        state.skills[Subject(*row[:3])] = Skill(row.mu, row.sigma, row.matches)
    for row in await select_by_keys(db, tables.recent_wins, victories):
        state.recent_wins[Victory(*row[:3])] = RecentWins(row.wins, row.at.astimezone(UTC))
    made = await asyncio.to_thread(_rate_all, state, summaries)
    await upsert_rows(
        db, tables.ratings, [(*key, *skill, skill.provisional) for key, skill in state.skills.items()]
    )
    await upsert_rows(db, tables.recent_wins, [(*key, *wins) for key, wins in state.recent_wins.items()])
    return made


def _rate_all(state: State, summaries: Mapping[int, MatchSummary]) -> list[Change]:
    made = []
    for number, summary in summaries.items():
        variant, at = summary.rules.variant, summary.finished_at.ToDatetime(UTC)
        made += [
            Change(number, each.subject_id, variant, at, each.verdict, each.before, each.after, each.repeated)
            for each in rate(state, summary)
        ]
    return made


async def add_rating_changes(db: AsyncConnection, summaries: Mapping[int, MatchSummary]) -> None:
    """Fills in the `rating_changes` of the rated summaries, leaving out deleted subjects."""
    numbers = [number for number, summary in summaries.items() if summary.rated]
    if not numbers:
        return
    shown = changes.c["match_number", "subject_id", "verdict", "before", "after", "repeated"]
    query = select(*shown).where(
        changes.c.match_number == any_(literal(numbers, ARRAY(BigInteger))), ~is_deleted(changes.c.subject_id)
    )
    for number, subject_id, verdict, before, after, repeated in await db.execute(
        query.order_by(*changes.primary_key)
    ):
        summaries[number].rating_changes.append(
            RatingChange(
                subject_id=subject_id, verdict=verdict, before=before, after=after, repeated=repeated
            )
        )


async def ratings_of(db: AsyncConnection, variant: str, subject_ids: Sequence[str]) -> list[Rating]:
    """Returns a rating for each id, in order. An unknown or deleted subject has a new player's."""
    asked = ratings.c.subject_id == any_(literal(list(subject_ids), ARRAY(Text)))
    rows = await db.execute(
        select(ratings).where(asked, ratings.c.variant == variant, ~is_deleted(ratings.c.subject_id))
    )
    skills = {row.subject_id: Skill(row.mu, row.sigma, row.matches) for row in rows}
    return [rating_to_proto(variant, skills.get(id_, Skill())) for id_ in subject_ids]


def rating_to_proto(variant: str, skill: Skill) -> Rating:
    return Rating(variant=variant, points=skill.points, provisional=skill.provisional, matches=skill.matches)
