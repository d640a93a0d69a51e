"""The lines of a tournament's log."""

from collections.abc import Sequence

from sqlalchemy import (
    ARRAY,
    LargeBinary,
    Text,
    bindparam,
    func,
    select,
    true,
    update,
)
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.schema import tournament_log
from kozel_runtime.stores.statements import Statement

_ADD = Statement(
    insert(tournament_log).from_select(
        ["tournament_id", "line"],
        select(
            bindparam("tournament_id", type_=Text), func.unnest(bindparam("lines", type_=ARRAY(LargeBinary)))
        ),
    )
)


async def add(db: AsyncConnection, tournament_id: str, lines: Sequence[pb.LogLine]) -> None:
    if lines:
        await _ADD.run(db, tournament_id=tournament_id, lines=[one.SerializeToString() for one in lines])


async def lines_of(
    db: AsyncConnection, tournament_id: str, before: int | None = None, most: int | None = None
) -> dict[int, pb.LogLine]:
    """Returns the lines by their numbers, the newest first."""
    log = tournament_log.c
    query = select(log.number, log.line).where(
        log.tournament_id == tournament_id, true() if before is None else log.number < before
    )
    rows = await db.execute(query.order_by(log.number.desc()).limit(most))
    return {number: pb.LogLine.FromString(line) for number, line in rows}


async def replace(db: AsyncConnection, tournament_id: str, number: int, line: pb.LogLine) -> None:
    row = update(tournament_log).filter_by(tournament_id=tournament_id, number=number)
    await db.execute(row.values(line=line.SerializeToString()))
