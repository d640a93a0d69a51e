"""The ids of requests that have been carried out, so that a late copy does nothing."""

from collections.abc import Collection

from sqlalchemy import ARRAY, Text, bindparam, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.storage.queries import among_given
from kozel_lobby.storage.schema import spent_requests
from kozel_runtime.stores.statements import Statement

_SPENT = Statement(select(spent_requests.c.id).where(among_given(spent_requests.c.id)))
_SPEND = Statement(
    insert(spent_requests)
    .from_select(["id"], select(func.unnest(bindparam("ids", type_=ARRAY(Text)))))
    .on_conflict_do_nothing()
    .returning(spent_requests.c.id)
)


async def spent_among(db: AsyncConnection, request_ids: Collection[str]) -> set[str]:
    return {row.id for row in await _SPENT.rows(db, ids=list(request_ids))}


async def spend(db: AsyncConnection, request_id: str) -> bool:
    """Records the request as carried out. Returns False if it was already."""
    return bool(await _SPEND.rows(db, ids=[request_id]))


async def spend_all(db: AsyncConnection, request_ids: Collection[str]) -> None:
    if request_ids:
        await _SPEND.run(db, ids=list(request_ids))
