"""The ready checks that are not plain. Whoever changes them holds the queue's lock."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Row, delete, func, insert, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.queue.schema import check_members
from kozel_lobby.storage.queries import among, seconds_since
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.stores.statements import Statement


class MemberRow(NamedTuple):
    player_id: str
    check_id: str
    variant: str
    rated: bool
    seats: int
    at_table: bool
    complete: bool
    ready_at_table: int
    will_call: bool
    from_table_id: str
    asked_at: datetime
    confirm_by: datetime
    called: bool
    first_come: bool
    confirmed_at: datetime | None
    declined: bool


_ROWS = select(*(check_members.c[name] for name in MemberRow._fields))
_ALL = Statement(_ROWS.order_by(check_members.c.asked_at, check_members.c.player_id))
_WITH_TIME_LEFT = _ROWS.add_columns((-seconds_since(check_members.c.confirm_by)).label("seconds_left"))
_mine = check_members.alias()


async def everyone(db: AsyncConnection) -> list[MemberRow]:
    return list(map(MemberRow._make, await _ALL.rows(db)))


async def of_check(db: AsyncConnection, check_id: str) -> Sequence[Row[Any]]:
    """Returns the check's members, each with its `seconds_left`."""
    return (await db.execute(_WITH_TIME_LEFT.where(check_members.c.check_id == check_id))).all()


async def with_player(db: AsyncConnection, player_id: str) -> Sequence[Row[Any]]:
    """Returns the members of the player's check, each with its `seconds_left`."""
    theirs = select(_mine.c.check_id).where(_mine.c.player_id == player_id, ~_mine.c.declined)
    return (await db.execute(_WITH_TIME_LEFT.where(check_members.c.check_id.in_(theirs)))).all()


async def member_ids(db: AsyncConnection, check_ids: Collection[str]) -> Sequence[str]:
    if not check_ids:
        return ()
    query = select(check_members.c.player_id).where(among(check_members.c.check_id, check_ids))
    return (await db.scalars(query)).all()


async def confirm(db: AsyncConnection, given: Collection[tuple[str, str]]) -> list[MemberRow]:
    """Stores confirmations, each a player's id and a check's. Returns the members who had not confirmed."""
    if not (given := [one for one in given if is_table_id(one[1])]):
        return []
    rows = update(check_members).where(
        tuple_(*check_members.c["player_id", "check_id"]).in_(given),
        check_members.c.confirmed_at.is_(None),
        ~check_members.c.declined,
    )
    confirmed = rows.values(confirmed_at=func.clock_timestamp()).returning(*_ROWS.selected_columns)
    return list(map(MemberRow._make, await db.execute(confirmed)))


async def decline(db: AsyncConnection, player_id: str, check_id: str) -> MemberRow | None:
    """Stores a refusal, and returns the member. Returns None if there is none, or the check is complete."""
    if not is_table_id(check_id):
        return None
    is_theirs = (check_members.c.player_id == player_id) & (check_members.c.check_id == check_id)
    declined = update(check_members).where(is_theirs, ~check_members.c.complete).values(declined=True)
    row = (await db.execute(declined.returning(*_ROWS.selected_columns))).first()
    return MemberRow._make(row) if row else None


async def replace(db: AsyncConnection, old: Collection[MemberRow], new: Collection[MemberRow]) -> None:
    if old:
        gone = among(check_members.c.player_id, [row.player_id for row in old])
        await db.execute(delete(check_members).where(gone))
    if new:
        # Each row locks its player, and players are locked by id.
        await db.execute(insert(check_members), [row._asdict() for row in sorted(new)])
