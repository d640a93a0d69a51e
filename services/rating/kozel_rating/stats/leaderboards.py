"""The best players or pairs of a variant, a page at a time."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.rating_pb2 import Leader
from kozel_rating.archive.hidden import is_hidden
from kozel_rating.ratings.schema import ratings
from kozel_rating.ratings.skill import Skill
from kozel_rating.ratings.store import rating_to_proto

PAGE_SIZE = 50
MAX_LEADERS = 1000


async def leaderboard_page(
    db: AsyncConnection, variant: str, pairs: bool, offset: int
) -> tuple[list[Leader], int | None]:
    """Returns the leaders after the first `offset`, and the next page's offset, if there is one."""
    size = min(PAGE_SIZE, MAX_LEADERS - offset)
    query = (
        select(*ratings.c["subject_id", "mu", "sigma", "matches"])
        .where(ratings.c.variant == variant, ratings.c.is_pair == pairs, ~is_hidden(ratings.c.subject_id))
        .order_by(ratings.c.provisional, ratings.c.mu.desc(), ratings.c.subject_id)
    )
    rows = (await db.execute(query.offset(offset).limit(size + 1))).all()
    leaders = [
        Leader(
            rank=rank,
            player=None if pairs else Player(id=id_),
            pair=Pair(id=id_) if pairs else None,
            rating=rating_to_proto(variant, Skill(*skill)),
        )
        for rank, (id_, *skill) in enumerate(rows[:size], offset + 1)
    ]
    return leaders, offset + size if len(rows) > size and offset + size < MAX_LEADERS else None
