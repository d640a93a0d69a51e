"""Reads or writes any number of rows in one statement, sent as an array for each column."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any

from sqlalchemy import ARRAY, Column, Row, Select, Table, TableValuedAlias, and_, bindparam, func, select
from sqlalchemy.dialects.postgresql import Insert, insert
from sqlalchemy.ext.asyncio import AsyncConnection

Rows = Collection[Sequence[object]]


async def insert_rows(db: AsyncConnection, table: Table, rows: Rows) -> None:
    await db.execute(_insert(table), _arrays(table.c, rows))


async def upsert_rows(db: AsyncConnection, table: Table, rows: Rows) -> None:
    """Inserts the rows, replacing any with the same key."""
    await db.execute(_upsert(table), _arrays(table.c, rows))


async def increment_rows(db: AsyncConnection, table: Table, rows: Rows, *sums: str) -> None:
    """Inserts the rows. Where a key exists, adds to the columns named in `sums` instead."""
    await db.execute(_increment(table, sums), _arrays(table.c, rows))


async def select_by_keys(db: AsyncConnection, table: Table, keys: Rows) -> Iterable[Row[*tuple[Any, ...]]]:
    return await db.execute(_select(table), _arrays(table.primary_key, keys))


def _arrays(columns: Iterable[Column[Any]], rows: Rows) -> dict[str, list[object]]:
    """Turns rows into an array for each column. Values beyond the last column are ignored."""
    return {f"all_{column.name}": [row[place] for row in rows] for place, column in enumerate(columns)}


def _relation(columns: Iterable[Column[Any]]) -> TableValuedAlias:
    arrays = {column.name: bindparam(f"all_{column.name}", type_=ARRAY(column.type)) for column in columns}
    return func.unnest(*arrays.values()).table_valued(*arrays).render_derived()


# Building a statement costs more than running it. A recomputation's tables are always the same few.
@cache
def _insert(table: Table) -> Insert:
    """Inserts in key order, so that two transactions never lock the same rows in opposite orders."""
    given = _relation(table.c)
    in_order = select(given).order_by(*(given.c[column.name] for column in table.primary_key))
    return insert(table).from_select(list(table.c), in_order)


@cache
def _upsert(table: Table) -> Insert:
    new = _insert(table)
    values = {column.name: new.excluded[column.name] for column in table.c if not column.primary_key}
    return new.on_conflict_do_update(index_elements=table.primary_key, set_=values)


@cache
def _increment(table: Table, sums: tuple[str, ...]) -> Insert:
    new = _insert(table)
    values = {name: table.c[name] + new.excluded[name] for name in sums}
    return new.on_conflict_do_update(index_elements=table.primary_key, set_=values)


@cache
def _select(table: Table) -> Select[*tuple[Any, ...]]:
    wanted = _relation(table.primary_key)
    return select(table).join(wanted, and_(*(key == wanted.c[key.name] for key in table.primary_key)))
