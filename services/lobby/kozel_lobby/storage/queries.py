"""Pieces of SQL that several stores use."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Float,
    Table,
    Text,
    any_,
    bindparam,
    cast,
    delete,
    func,
    literal,
    literal_column,
    select,
)
from sqlalchemy.ext.asyncio import AsyncConnection

# A number from a request is cut to this, since a greater one would fail the statement.
MAX_BIGINT = 2**63 - 1


def among(column: ColumnElement[str], values: Iterable[str]) -> ColumnElement[bool]:
    """Returns an IN condition that takes one parameter however many the values."""
    return column == any_(literal(list(values), ARRAY(Text)))


def among_given(column: ColumnElement[str]) -> ColumnElement[bool]:
    """Returns an IN condition for a statement built once, whose values are its parameter `ids`."""
    return column == any_(bindparam("ids", type_=ARRAY(Text)))


def among_many(column: ColumnElement[str], name: str = "ids") -> ColumnElement[bool]:
    """Returns an IN condition for hundreds of ids, whose parameter is made by `many`.

    A prepared `= ANY` may compare every row with every id, and the driver is slow to encode a long array.
    """
    return column.in_(select(func.unnest(func.string_to_array(bindparam(name, type_=Text), ","))))


def many(ids: Iterable[str]) -> str:
    """Joins ids into the parameter of `among_many`. The server has made them, so none has a comma."""
    return ",".join(ids)


def row_version(table: Table) -> ColumnElement[str]:
    """Returns a value that changes with every update of the row, whichever release makes it."""
    return cast(literal_column(f"{table.fullname}.xmin"), Text)


def seconds_since(time: ColumnElement[datetime]) -> ColumnElement[float]:
    return cast(func.extract("epoch", func.clock_timestamp() - time), Float)


async def delete_older_than(db: AsyncConnection, table: Table, age: timedelta) -> None:
    """Deletes the rows whose `created_at` is longer ago than `age`."""
    await db.execute(delete(table).where(table.c.created_at < func.now() - age))
