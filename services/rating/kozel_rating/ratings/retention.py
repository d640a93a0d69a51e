"""Deletes the recent wins that no longer affect any rating."""

from datetime import timedelta

from sqlalchemy import func

from kozel_rating.ratings.repeats import MAX_AGE
from kozel_rating.ratings.schema import recent_wins
from kozel_rating.storage.deleting import delete_in_batches
from kozel_runtime.stores.postgres import Database

# Longer than they count, so that a result which arrives late is rated as a recomputation would rate it.
RECENT_WINS_KEPT = MAX_AGE + timedelta(days=30)


async def delete_old_wins(database: Database) -> None:
    await delete_in_batches(database, recent_wins, recent_wins.c.at < func.now() - RECENT_WINS_KEPT)
