"""Deletes what the archive no longer needs. Rated matches stay for ever."""

from datetime import timedelta

from sqlalchemy import func

from kozel_rating.archive.schema import hidden, matches
from kozel_rating.storage.deleting import BATCH, delete_in_batches
from kozel_runtime.stores.postgres import Database


async def delete_old_casual_matches(database: Database, days: int, batch: int = BATCH) -> None:
    """Deletes the casual matches that are older than `days`. With 0, it keeps them all."""
    if days:
        is_old = matches.c.finished_at < func.now() - timedelta(days=days)
        await delete_in_batches(database, matches, ~matches.c.rated & is_old & matches.c.recounted, batch)


async def delete_expired_hiding(database: Database) -> None:
    await delete_in_batches(database, hidden, hidden.c.until < func.now())
