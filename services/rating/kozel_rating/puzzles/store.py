"""Stores puzzles, and chooses a solver's next one and the day's."""

import random
from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, func, literal, select, union_all, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.puzzle_store_pb2 import StoredPuzzle
from kozel.v1.review_pb2 import Theme
from kozel_api.refusal import not_found
from kozel_rating.puzzles.schema import attempts, daily_puzzles, puzzles
from kozel_rating.ratings.skill import Skill

# The doubt in the finder's estimate of a new puzzle's rating.
STARTING_SIGMA = 150.0
# The next puzzle is any of so many that are nearest to the solver's rating.
NEAREST = 10
# A day's puzzle is this near to a new solver's rating, while any such has not had its day.
_DAILY_RANGE = 250


class FoundPuzzle(NamedTuple):
    stored: StoredPuzzle
    rating: int
    # The last on which it was the puzzle of the day.
    day: date | None


def row_of(puzzle: StoredPuzzle, *, shipped: bool) -> tuple[object, ...]:
    """Returns a new puzzle's values, in the order of the table's columns."""
    return puzzle.id, puzzle.SerializeToString(), puzzle.theme, shipped, False, puzzle.rating, STARTING_SIGMA


async def add_found(db: AsyncConnection, found: Iterable[StoredPuzzle]) -> None:
    """Adds puzzles from a public match. One that is there already stays as it is."""
    for puzzle in found:
        await db.execute(insert(puzzles).values(row_of(puzzle, shipped=False)).on_conflict_do_nothing())


async def count_found(db: AsyncConnection) -> int:
    return await db.scalar(select(func.count()).where(~puzzles.c.shipped)) or 0


async def find(db: AsyncConnection, puzzle_id: str) -> FoundPuzzle:
    """Returns the puzzle, or raises NOT_FOUND."""
    query = select(puzzles.c.puzzle, puzzles.c.mu, _last_day()).where(puzzles.c.id == puzzle_id)
    row = (await db.execute(query)).first()
    if row is None:
        raise not_found("puzzle")
    return FoundPuzzle(StoredPuzzle.FromString(row[0]), round(row[1]), row[2])


async def lock_skill(db: AsyncConnection, puzzle_id: str) -> Skill:
    query = select(*puzzles.c["mu", "sigma"]).where(puzzles.c.id == puzzle_id)
    return Skill(*(await db.execute(query.with_for_update(key_share=True))).one())


async def store_skill(db: AsyncConnection, puzzle_id: str, skill: Skill) -> None:
    await db.execute(update(puzzles).where(puzzles.c.id == puzzle_id).values(mu=skill.mu, sigma=skill.sigma))


async def choose_next(
    db: AsyncConnection, solver_id: str, rating: int, theme: Theme.ValueType, skipped_ids: Collection[str]
) -> str:
    """Returns the id of a new puzzle near the rating, or else of a skipped one, or else of an attempted one.

    Raises NOT_FOUND if the theme has no puzzle.
    """
    is_attempted = exists().where(attempts.c.solver_id == solver_id, attempts.c.puzzle_id == puzzles.c.id)
    is_skipped = puzzles.c.id.in_(skipped_ids)
    offered = ~puzzles.c.retired & (puzzles.c.theme == theme) if theme else ~puzzles.c.retired
    for kind in (~is_attempted & ~is_skipped, ~is_attempted & is_skipped, ~is_skipped, is_skipped):
        if nearest := await _nearest(db, rating, offered & kind):
            return random.choice(nearest)
    raise not_found("puzzle")


async def _nearest(db: AsyncConnection, rating: int, wanted: ColumnElement[bool]) -> list[str]:
    """Walks the index up and down from the rating, since ordering by distance would read every puzzle."""
    mu = puzzles.c.mu
    some = select(puzzles.c.id, mu).where(wanted).limit(NEAREST)
    both = union_all(some.where(mu >= rating).order_by(mu), some.where(mu < rating).order_by(mu.desc()))
    rows = sorted(await db.execute(both), key=lambda row: abs(row.mu - rating))
    return [row.id for row in rows[:NEAREST]]


async def choose_daily(db: AsyncConnection, day: date) -> str:
    """Returns the id of the day's puzzle. The day's first caller chooses it, and it never changes."""
    chosen = select(daily_puzzles.c.puzzle_id).where(daily_puzzles.c.day == day)
    if puzzle_id := await db.scalar(chosen):
        return str(puzzle_id)
    is_far = func.abs(puzzles.c.mu - Skill().mu) > _DAILY_RANGE
    fittest = (
        select(literal(day), puzzles.c.id)
        .where(~puzzles.c.retired)
        .order_by(_last_day().nulls_first(), is_far, func.random())
        .limit(1)
    )
    await db.execute(
        insert(daily_puzzles).from_select(["day", "puzzle_id"], fittest).on_conflict_do_nothing()
    )
    return str((await db.execute(chosen)).scalar_one())


def _last_day() -> ColumnElement[date]:
    days = daily_puzzles.alias()
    return select(func.max(days.c.day)).where(days.c.puzzle_id == puzzles.c.id).scalar_subquery()
