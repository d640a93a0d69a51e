"""The best players or pairs of a variant: a page at a time, or the places of some."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select, Text, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.rating_pb2 import Leader
from kozel_rating.archive.hidden import is_hidden
from kozel_rating.ratings.schema import ratings
from kozel_rating.ratings.skill import Skill
from kozel_rating.ratings.store import rating_to_proto

PAGE_SIZE = 50
MAX_LEADERS = 1000
_BEST_FIRST = (ratings.c.provisional, ratings.c.mu.desc(), ratings.c.subject_id)


async def leaderboard_page(
    db: AsyncConnection, variant: str, pairs: bool, offset: int
) -> tuple[list[Leader], int | None]:
    """Returns the leaders after the first `offset`, and the next page's offset, if there is one."""
    size = min(PAGE_SIZE, MAX_LEADERS - offset)
    query = _board(variant, pairs).order_by(*_BEST_FIRST)
    rows = (await db.execute(query.offset(offset).limit(size + 1))).all()
    leaders = [_leader(variant, pairs, rank, *row) for rank, row in enumerate(rows[:size], offset + 1)]
    return leaders, offset + size if len(rows) > size and offset + size < MAX_LEADERS else None


async def leaders_among(
    db: AsyncConnection, variant: str, pairs: bool, subject_ids: Sequence[str], most: int
) -> list[Leader]:
    """Returns the best of these subjects, each with its place on the whole leaderboard."""
    place = func.row_number().over(order_by=_BEST_FIRST).label("place")
    board = _board(variant, pairs).add_columns(place).subquery()
    # A prepared `= ANY` may compare every row with every id. No id has a comma.
    asked = select(func.unnest(func.string_to_array(literal(",".join(subject_ids), Text), ",")))
    query = select(board).where(board.c.subject_id.in_(asked)).order_by(board.c.place).limit(most)
    return [_leader(variant, pairs, row[-1], *row[:-1]) for row in await db.execute(query)]


def _board(variant: str, pairs: bool) -> Select[Any]:
    return select(*ratings.c["subject_id", "mu", "sigma", "matches"]).where(
        ratings.c.variant == variant, ratings.c.is_pair == pairs, ~is_hidden(ratings.c.subject_id)
    )


def _leader(variant: str, pairs: bool, rank: int, subject_id: str, *skill: Any) -> Leader:
    return Leader(
        rank=rank,
        player=None if pairs else Player(id=subject_id),
        pair=Pair(id=subject_id) if pairs else None,
        rating=rating_to_proto(variant, Skill(*skill)),
    )
