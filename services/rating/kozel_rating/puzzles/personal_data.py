"""The puzzles' part of an export, an erasure and retention."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import delete, func
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.puzzle_export_pb2 import ExportPuzzlesResponse
from kozel_rating.archive.hidden import is_deleted
from kozel_rating.puzzles.schema import solvers
from kozel_rating.puzzles.solvers import DEVICE_PREFIX, attempts_of, solver_of
from kozel_rating.storage.deleting import delete_in_batches
from kozel_runtime.stores.postgres import Database

DEVICE_LIFE = timedelta(days=180)


async def export(db: AsyncConnection, player_id: str) -> ExportPuzzlesResponse:
    return ExportPuzzlesResponse(
        solver=await solver_of(db, player_id), attempts=await attempts_of(db, player_id)
    )


async def erase(db: AsyncConnection, player_ids: Collection[str]) -> None:
    await db.execute(delete(solvers).where(solvers.c.id.in_(player_ids)))


async def delete_expired(database: Database) -> None:
    """Deletes the solvers of devices that are long gone, and any whom an erasure missed.

    An erasure misses an attempt that was on its way, and all if an older replica carries it out.
    """
    is_gone = solvers.c.id.startswith(DEVICE_PREFIX) & (solvers.c.attempted_at < func.now() - DEVICE_LIFE)
    await delete_in_batches(database, solvers, is_gone | is_deleted(solvers.c.id))
