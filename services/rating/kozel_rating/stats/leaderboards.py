from collections.abc import Collection
from datetime import datetime

from sqlalchemy import delete, exists, func, select

from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.rating_pb2 import Leader
from kozel_rating.ratings.skill import Skill
from kozel_rating.ratings.store import rating_to_proto
from kozel_rating.storage.bulk import put
from kozel_rating.storage.schema import hidden, ratings
from kozel_runtime.stores.postgres import Database

PAGE_SIZE = 50
LENGTH = 1000


class Leaderboards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, variant: str, pairs: bool, above: int) -> tuple[list[Leader], int | None]:
        """The leaders after the first `above`, and what that is for the next page, if there is one."""
        is_hidden = exists().where(hidden.c.subject_id == ratings.c.subject_id, hidden.c.until > func.now())
        size = min(PAGE_SIZE, LENGTH - above)
        query = (
            select(*ratings.c["subject_id", "mu", "sigma", "matches"])
            .where(ratings.c.variant == variant, ratings.c.is_pair == pairs, ~is_hidden)
            .order_by(ratings.c.provisional, ratings.c.mu.desc(), ratings.c.subject_id)
        )
        async with self._database.transaction() as db:
            rows = (await db.execute(query.offset(above).limit(size + 1))).all()
        leaders = [
            Leader(
                rank=rank,
                player=None if pairs else Player(id=id_),
                pair=Pair(id=id_) if pairs else None,
                rating=rating_to_proto(variant, Skill(*skill)),
            )
            for rank, (id_, *skill) in enumerate(rows[:size], above + 1)
        ]
        return leaders, above + size if len(rows) > size and above + size < LENGTH else None

    async def hide(self, subject_ids: Collection[str], reason: str, until: datetime | None) -> None:
        """With no `until`, ends this reason."""
        ids = set(subject_ids)
        async with self._database.transaction() as db:
            if until:
                await put(db, hidden, [(id_, reason, until) for id_ in ids])
            else:
                await db.execute(
                    delete(hidden).where(hidden.c.subject_id.in_(ids), hidden.c.reason == reason)
                )
