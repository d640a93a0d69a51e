"""Deleting what is no longer needed, a bounded batch to a transaction. Rated matches stay for ever."""

from datetime import timedelta

from sqlalchemy import ColumnElement, Table, delete, func, select, tuple_

from kozel_rating.ratings.repeats import MEMORY
from kozel_rating.storage.schema import hidden, matches, recent_wins
from kozel_runtime.stores.postgres import Database

BATCH = 500
# Longer than they count, so that a result which arrives late is rated as a recomputation would rate it.
RECENT_WINS_KEPT = MEMORY + timedelta(days=30)


class Retention:
    def __init__(self, database: Database, casual_match_days: int, batch: int = BATCH) -> None:
        self._database = database
        self._casual_match_days = casual_match_days
        self._batch = batch

    async def sweep(self) -> None:
        if self._casual_match_days:
            is_old = matches.c.finished_at < func.now() - timedelta(days=self._casual_match_days)
            await self._delete(matches, ~matches.c.rated & is_old & matches.c.recounted)
        await self._delete(hidden, hidden.c.until < func.now())
        await self._delete(recent_wins, recent_wins.c.at < func.now() - RECENT_WINS_KEPT)

    async def _delete(self, table: Table, condition: ColumnElement[bool]) -> None:
        # It waits for no row, so replicas share the work and it can be part of no deadlock.
        keys = (
            select(*table.primary_key).where(condition).limit(self._batch).with_for_update(skip_locked=True)
        )
        batch = delete(table).where(tuple_(*table.primary_key).in_(keys))
        deleted = self._batch
        while deleted >= self._batch:
            async with self._database.transaction() as db:
                deleted = (await db.execute(batch)).rowcount
