"""Any number of rows in one statement, sent as an array for each column."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any

from sqlalchemy import ARRAY, Column, Row, Select, Table, TableValuedAlias, and_, bindparam, func, select
from sqlalchemy.dialects.postgresql import Insert, insert
from sqlalchemy.ext.asyncio import AsyncConnection

Rows = Collection[Sequence[object]]


async def add(db: AsyncConnection, table: Table, rows: Rows) -> None:
    await db.execute(_inserting(table), _arrays(table.c, rows))


async def put(db: AsyncConnection, table: Table, rows: Rows) -> None:
    await db.execute(_putting(table), _arrays(table.c, rows))


async def add_up(db: AsyncConnection, table: Table, rows: Rows, *sums: str) -> None:
    await db.execute(_adding_up(table, sums), _arrays(table.c, rows))


async def with_keys(db: AsyncConnection, table: Table, keys: Rows) -> Iterable[Row[*tuple[Any, ...]]]:
    return await db.execute(_selecting(table), _arrays(table.primary_key, keys))


def _arrays(columns: Iterable[Column[Any]], rows: Rows) -> dict[str, list[object]]:
    """A row's values are in the order of the columns. Any further ones are left out."""
    return {f"all_{column.name}": [row[place] for row in rows] for place, column in enumerate(columns)}


def _relation(columns: Iterable[Column[Any]]) -> TableValuedAlias:
    arrays = {column.name: bindparam(f"all_{column.name}", type_=ARRAY(column.type)) for column in columns}
    return func.unnest(*arrays.values()).table_valued(*arrays).render_derived()


# Building a statement costs more than running it. A recomputation's tables are always the same few.
@cache
def _inserting(table: Table) -> Insert:
    """In the order of the key, so that two transactions never lock the same rows in opposite orders."""
    given = _relation(table.c)
    in_order = select(given).order_by(*(given.c[column.name] for column in table.primary_key))
    return insert(table).from_select(list(table.c), in_order)


@cache
def _putting(table: Table) -> Insert:
    new = _inserting(table)
    values = {column.name: new.excluded[column.name] for column in table.c if not column.primary_key}
    return new.on_conflict_do_update(index_elements=table.primary_key, set_=values)


@cache
def _adding_up(table: Table, sums: tuple[str, ...]) -> Insert:
    new = _inserting(table)
    values = {name: table.c[name] + new.excluded[name] for name in sums}
    return new.on_conflict_do_update(index_elements=table.primary_key, set_=values)


@cache
def _selecting(table: Table) -> Select[*tuple[Any, ...]]:
    wanted = _relation(table.primary_key)
    return select(table).join(wanted, and_(*(key == wanted.c[key.name] for key in table.primary_key)))
