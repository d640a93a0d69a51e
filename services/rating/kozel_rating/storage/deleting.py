"""Deletes any number of rows, a bounded batch to a transaction."""

from sqlalchemy import ColumnElement, Table, delete, select, tuple_

from kozel_runtime.stores.postgres import Database

BATCH = 500
_STATEMENT_SECONDS = 60


async def delete_in_batches(
    database: Database, table: Table, condition: ColumnElement[bool], batch: int = BATCH
) -> None:
    # It waits for no row, so replicas share the work and it can be part of no deadlock.
    keys = select(*table.primary_key).where(condition).limit(batch).with_for_update(skip_locked=True)
    statement = delete(table).where(tuple_(*table.primary_key).in_(keys))
    deleted = batch
    while deleted >= batch:
        async with database.transaction(seconds=_STATEMENT_SECONDS) as db:
            deleted = (await db.execute(statement)).rowcount
