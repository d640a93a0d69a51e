"""Erases a deleted player's accuracies and setting. The lobby's export reads them through ProgressService."""

from collections.abc import Collection

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_rating.archive.hidden import is_deleted
from kozel_rating.progress.schema import accuracies, shown
from kozel_rating.storage.deleting import delete_in_batches
from kozel_runtime.stores.postgres import Database


async def erase_progress(db: AsyncConnection, player_ids: Collection[str]) -> None:
    for table in (accuracies, shown):
        await db.execute(delete(table).where(table.c.player_id.in_(player_ids)))


async def erase_leftover_progress(database: Database) -> None:
    """Catches a deletion that an older replica took, or that came while a review was being stored."""
    for table in (accuracies, shown):
        await delete_in_batches(database, table, is_deleted(table.c.player_id))
