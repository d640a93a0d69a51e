"""Statements that are compiled once and go straight to the driver, for a fraction of `db.execute`'s CPU."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, cast

import psycopg
from psycopg.rows import namedtuple_row
from sqlalchemy import ClauseElement
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.compiler import SQLCompiler

_DIALECT = PGDialect_psycopg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]


class Statement:
    """A statement of SQLAlchemy Core, or a `text`, whose every `bindparam` is given by name at each run.

    Values are as psycopg gives and takes them: an array is a list, and no column's type converts anything.
    A failure is psycopg's own exception. A list of varying length is an array with `any_`, and not `in_`.
    """

    def __init__(self, clause: ClauseElement) -> None:
        self.clause = clause

    async def rows(self, db: AsyncConnection, /, **parameters: object) -> list[Any]:
        """Returns every row, as a named tuple."""
        return await (await self._execute(db, parameters)).fetchall()

    async def first(self, db: AsyncConnection, /, **parameters: object) -> Any:
        """Returns the first row, or None."""
        return await (await self._execute(db, parameters)).fetchone()

    async def scalar(self, db: AsyncConnection, /, **parameters: object) -> Any:
        """Returns the first value of the first row, or None."""
        row = await self.first(db, **parameters)
        return row and row[0]

    async def run(self, db: AsyncConnection, /, **parameters: object) -> int:
        """Returns the number of rows changed."""
        return (await self._execute(db, parameters)).rowcount

    @cached_property
    def _compiled(self) -> tuple[bytes, Sequence[str], dict[str, object]]:
        """The SQL, the names of its parameters in order, and the values of those that are constants."""
        compiled = cast(SQLCompiler, self.clause.compile(dialect=_DIALECT))
        unknown = {name: None for bind, name in compiled.bind_names.items() if bind.required}
        expanded = compiled.construct_expanded_state(unknown)
        constants = {name: value for name, value in expanded.parameters.items() if name not in unknown}
        return expanded.statement.encode(), expanded.positiontup or (), constants

    async def _execute(self, db: AsyncConnection, parameters: dict[str, object]) -> psycopg.AsyncCursor[Any]:
        sql, names, constants = self._compiled
        # A cursor that runs the same statement again keeps what it has learnt of its types.
        cursor: psycopg.AsyncCursor[Any] | None = db.info.get(sql)
        if cursor is None:
            cursor = db.info[sql] = psycopg.AsyncRawCursor(driver_of(db), row_factory=namedtuple_row)
        values = [constants[name] if name in constants else parameters[name] for name in names]
        return await cursor.execute(sql, values, prepare=True, binary=True)


async def run_command(db: AsyncConnection, sql: bytes) -> None:
    """Runs a command that has no parameters."""
    await driver_of(db).execute(sql, prepare=False)


def driver_of(db: AsyncConnection) -> psycopg.AsyncConnection[Any]:
    return cast(psycopg.AsyncConnection[Any], cast(Any, db.sync_connection).connection.driver_connection)
