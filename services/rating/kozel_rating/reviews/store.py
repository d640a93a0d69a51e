"""Stores and reads the reviews of rounds. Rounds are reviewed in order, so those done are the first few."""

import zlib

from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.review_pb2 import Review, RoundReview
from kozel_api.accuracy import JUDGE_VERSION
from kozel_rating.reviews.schema import first_reviews, round_reviews

_IS_CURRENT = round_reviews.c.version >= JUDGE_VERSION


async def add_round(db: AsyncConnection, match_number: int, review: RoundReview) -> None:
    """Replaces only an earlier judge's review, so that a reader never sees a verdict change for no reason."""
    row = {"version": review.version, "review": zlib.compress(review.SerializeToString())}
    new = insert(round_reviews).values(match_number=match_number, number=review.number, **row)
    await db.execute(
        new.on_conflict_do_update(index_elements=round_reviews.primary_key, set_=row, where=~_IS_CURRENT)
    )


async def count_rounds(db: AsyncConnection, match_number: int) -> tuple[int, int]:
    """Returns how many rounds today's judge has reviewed, and how many any judge but the first has."""
    counts = select(func.count().filter(_IS_CURRENT), func.count())
    current, stored = (await db.execute(counts.where(round_reviews.c.match_number == match_number))).one()
    return current, stored


async def rounds_of(
    db: AsyncConnection, match_number: int, after: int = 0, through: int | None = None
) -> list[RoundReview]:
    number = round_reviews.c.number
    query = select(round_reviews.c.review).where(round_reviews.c.match_number == match_number, number > after)
    if through is not None:
        query = query.where(number <= through)
    return [
        RoundReview.FromString(zlib.decompress(each)) for each in await db.scalars(query.order_by(number))
    ]


async def first_judges_rounds(db: AsyncConnection, match_id: str) -> list[RoundReview]:
    stored = await db.scalar(select(first_reviews.c.review).where(first_reviews.c.match_id == match_id))
    return list(Review.FromString(stored or b"").rounds)
