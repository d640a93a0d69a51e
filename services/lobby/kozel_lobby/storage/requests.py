"""The ids of requests that have been carried out, so that a late copy does nothing."""

from sqlalchemy import exists, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.storage.schema import spent_requests


async def is_spent(db: AsyncConnection, request_id: str) -> bool:
    return bool(await db.scalar(select(exists().where(spent_requests.c.id == request_id))))


async def spend(db: AsyncConnection, request_id: str) -> bool:
    """Records the request as carried out. Returns False if it was already."""
    row = insert(spent_requests).values(id=request_id).on_conflict_do_nothing()
    return await db.scalar(row.returning(spent_requests.c.id)) is not None
