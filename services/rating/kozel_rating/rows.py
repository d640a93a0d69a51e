"""Any number of rows in one statement, sent as an array for each column."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import ARRAY, Column, Table, TableValuedAlias, func, literal, select
from sqlalchemy.dialects.postgresql import Insert, insert
from sqlalchemy.ext.asyncio import AsyncConnection


def relation(columns: Iterable[Column[Any]], rows: Collection[Sequence[object]]) -> TableValuedAlias:
    """A row's values are in the order of the columns. Any further ones are left out."""
    arrays = {
        column.name: literal([row[place] for row in rows], ARRAY(column.type))
        for place, column in enumerate(columns)
    }
    return func.unnest(*arrays.values()).table_valued(*arrays).render_derived()


def inserting(table: Table, rows: Collection[Sequence[object]]) -> Insert:
    """In the order of the key, so that two transactions never lock the same rows in opposite orders."""
    given = relation(table.c, rows)
    in_order = select(given).order_by(*(given.c[column.name] for column in table.primary_key))
    return insert(table).from_select(list(table.c), in_order)


async def put(db: AsyncConnection, table: Table, rows: Collection[Sequence[object]]) -> None:
    new = inserting(table, rows)
    values = {column.name: new.excluded[column.name] for column in table.c if not column.primary_key}
    await db.execute(new.on_conflict_do_update(index_elements=table.primary_key, set_=values))


async def add_up(db: AsyncConnection, table: Table, rows: Collection[Sequence[object]], *sums: str) -> None:
    new = inserting(table, rows)
    values = {name: table.c[name] + new.excluded[name] for name in sums}
    await db.execute(new.on_conflict_do_update(index_elements=table.primary_key, set_=values))
