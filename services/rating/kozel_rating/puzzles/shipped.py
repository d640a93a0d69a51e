"""Brings the database in line with the puzzles that this release ships."""

import asyncio
import zlib
from collections.abc import Collection
from pathlib import Path

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.puzzle_store_pb2 import StoredPuzzle
from kozel_api.puzzles import read_puzzles
from kozel_rating.puzzles.schema import puzzles
from kozel_rating.puzzles.store import row_of
from kozel_rating.storage.bulk import encoded, relation_of
from kozel_runtime.stores.postgres import Database
from kozel_runtime.stores.statements import Statement

FILE = Path(__file__).with_name("shipped.tsv")
_LOCK = zlib.crc32(b"kozel/rating/shipped-puzzles")


def read_shipped() -> list[StoredPuzzle]:
    return read_puzzles(FILE.read_text(encoding="utf-8"))


class ShippedPuzzles:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._loading = asyncio.Lock()
        self._is_loaded = False

    async def load_once(self) -> None:
        """Each call about puzzles awaits this, so none finds a new site without them."""
        async with self._loading:
            if not self._is_loaded:
                shipped = await asyncio.to_thread(read_shipped)
                async with self._database.transaction() as db:
                    await load(db, shipped)
                self._is_loaded = True


async def load(db: AsyncConnection, shipped: Collection[StoredPuzzle]) -> None:
    """Adds or rewrites these puzzles, and retires those of other releases. Ratings and attempts stay."""
    await db.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    new = insert(puzzles).from_select(list(puzzles.c), select(relation_of(puzzles.c)))
    rewrite = new.on_conflict_do_update(
        index_elements=["id"],
        set_={name: new.excluded[name] for name in ("puzzle", "theme", "shipped", "retired")},
        where=(puzzles.c.puzzle != new.excluded.puzzle) | puzzles.c.retired,
    )
    await Statement(rewrite).run(db, rows=encoded([row_of(puzzle, shipped=True) for puzzle in shipped]))
    is_dropped = puzzles.c.shipped & puzzles.c.id.not_in([puzzle.id for puzzle in shipped])
    await db.execute(update(puzzles).where(is_dropped, ~puzzles.c.retired).values(retired=True))
