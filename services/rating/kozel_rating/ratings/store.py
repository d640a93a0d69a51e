"""The fold over PostgreSQL. One new result and a recomputation's batch take the same way."""

import asyncio
import zlib
from collections import defaultdict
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
from kozel_rating.ratings.skill import Skill
from kozel_rating.storage.bulk import put, with_keys
from kozel_rating.storage.schema import changes, ratings, recent_wins

LOCK = zlib.crc32(b"kozel/rating/ledger")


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
    """Where the fold's state is kept."""

    ratings: Table
    recent_wins: Table


LIVE = RatingTables(ratings, recent_wins)


async def take_turn(db: AsyncConnection, patience_ms: int = 250) -> None:
    """Until this transaction ends, no other on any replica changes a rating."""
    await db.execute(select(func.set_config("lock_timeout", str(patience_ms), True)))
    try:
        await db.execute(select(func.pg_advisory_xact_lock(LOCK)))
    except exc.OperationalError as error:
        if isinstance(error.orig, LockNotAvailable):
            raise RefusedError(
                ERROR_CODE_UNAVAILABLE, "the ratings are busy, perhaps being recomputed: try again later"
            ) from None
        raise
    await db.execute(select(func.set_config("lock_timeout", "0", True)))


async def apply(
    db: AsyncConnection, books: RatingTables, summaries: Mapping[int, MatchSummary]
) -> list[Change]:
    """Rates these matches, given by number and in order. The caller has the turn, and stores the changes."""
    subjects = {subject for summary in summaries.values() for subject in subjects_in(summary)}
    victories = {victory for summary in summaries.values() for victory in victories_in(summary)}
    state = State()
    for row in await with_keys(db, books.ratings, subjects):
        state.skills[Subject(*row[:3])] = Skill(row.mu, row.sigma, row.matches)
    for row in await with_keys(db, books.recent_wins, victories):
        state.recent_wins[Victory(*row[:3])] = RecentWins(row.wins, row.at.astimezone(UTC))
    made = await asyncio.to_thread(fold, state, summaries)
    await put(db, books.ratings, [(*key, *skill, skill.provisional) for key, skill in state.skills.items()])
    await put(db, books.recent_wins, [(*key, *wins) for key, wins in state.recent_wins.items()])
    return made


def fold(state: State, summaries: Mapping[int, MatchSummary]) -> list[Change]:
    made = []
    for number, summary in summaries.items():
        variant, at = summary.rules.variant, summary.finished_at.ToDatetime(UTC)
        made += [
            Change(number, each.subject_id, variant, at, each.verdict, each.before, each.after, each.repeated)
            for each in rate(state, summary)
        ]
    return made


async def changes_in(db: AsyncConnection, numbers: list[int]) -> dict[int, list[RatingChange]]:
    found = defaultdict(list)
    shown = changes.c["match_number", "subject_id", "verdict", "before", "after", "repeated"]
    query = select(*shown).where(
        changes.c.match_number == any_(literal(numbers, ARRAY(BigInteger))), ~is_deleted(changes.c.subject_id)
    )
    for number, subject_id, verdict, before, after, repeated in await db.execute(
        query.order_by(*changes.primary_key)
    ):
        found[number].append(
            RatingChange(
                subject_id=subject_id, verdict=verdict, before=before, after=after, repeated=repeated
            )
        )
    return found


async def ratings_of(db: AsyncConnection, variant: str, subject_ids: Sequence[str]) -> list[Rating]:
    asked = ratings.c.subject_id == any_(literal(list(subject_ids), ARRAY(Text)))
    rows = await db.execute(
        select(ratings).where(asked, ratings.c.variant == variant, ~is_deleted(ratings.c.subject_id))
    )
    skills = {row.subject_id: Skill(row.mu, row.sigma, row.matches) for row in rows}
    return [rating_to_proto(variant, skills.get(id_, Skill())) for id_ in subject_ids]


def rating_to_proto(variant: str, skill: Skill) -> Rating:
    return Rating(variant=variant, points=skill.points, provisional=skill.provisional, matches=skill.matches)
