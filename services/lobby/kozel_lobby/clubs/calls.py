"""«Call the club»: a table that needs players, in the members' inboxes and as a call to each."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.call_pb2 import CALL_KIND_CLUB
from kozel.v1.club_pb2 import ROLE_MEMBER, ClubSettings
from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, ClubCall, Table
from kozel_lobby.calls import outbox
from kozel_lobby.calls.call import Call
from kozel_lobby.clubs import call_words, store
from kozel_lobby.clubs.events import ClubCalled
from kozel_lobby.clubs.schema import clubs, members
from kozel_lobby.people import relationships
from kozel_lobby.people.call_words import OPEN_TO_SIT
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import seating
from kozel_lobby.tables import store as table_store
from kozel_lobby.tables.schema import tables

MAX_SHOWN = 5
LIFE = timedelta(minutes=15)
# A member hears from a club at most this often, whoever calls and to whichever table.
SECONDS_BETWEEN_CALLS = 30 * 60
_IS_CALLED = tables.c.called_at > func.now() - LIFE


async def call(change: Change, table: Table, caller_id: str) -> None:
    db = change.db
    if not await db.scalar(select(_IS_CALLED).where(tables.c.id == table.id)):
        await change.emit(ClubCalled(table, caller_id))
    await db.execute(update(tables).where(tables.c.id == table.id).values(called_at=func.now()))
    member_ids = await _notify_called_members(change, table)
    if not _needs_players(table):
        return
    to_table = Call(
        CALL_KIND_CLUB,
        _topic(table),
        call_words.TABLE_NEEDS_PLAYERS.format(club=await store.name_of(db, table.club_id)),
        OPEN_TO_SIT,
        f"/t/{table.id}",
        seconds_good=LIFE.total_seconds(),
        cause=f"club:{table.club_id}",
        seconds_between=SECONDS_BETWEEN_CALLS,
    )
    elsewhere = member_ids.difference(seating.placed_ids(table))
    await outbox.place(change, to_table, await relationships.listeners_among(db, caller_id, elsewhere))


async def follow_seats(change: Change, table: Table) -> None:
    """Withdraws the calls of those who have come, or all of them once the table needs nobody."""
    if await _notify_called_members(change, table):
        await withdraw(change.db, table, seating.placed_ids(table) if _needs_players(table) else None)


async def withdraw(db: AsyncConnection, table: Table, player_ids: Collection[str] | None = None) -> None:
    await outbox.withdraw(db, _topic(table), player_ids)


async def calls_for(db: AsyncConnection, player_id: str) -> list[ClubCall]:
    query = (
        select(tables.c.id, clubs.c.settings)
        .join_from(members, clubs)
        .join(tables, tables.c.club_id == clubs.c.id)
        .where(members.c.player_id == player_id, members.c.role >= ROLE_MEMBER)
        .where(tables.c.state == TABLE_STATE_GATHERING, _IS_CALLED)
    )
    rows = await db.execute(query.order_by(tables.c.called_at.desc()).limit(MAX_SHOWN))
    names = {table_id: ClubSettings.FromString(settings).name for table_id, settings in rows}
    return [
        ClubCall(club_name=names[table.id], table=table)
        for table in (await table_store.find_tables(db, names) if names else ())
        if seating.seat_of(table, player_id) is None and any(map(seating.is_free, table.places))
    ]


async def _notify_called_members(change: Change, table: Table) -> set[str]:
    """Notifies the members' inboxes and returns them, if the club has lately been called to this table."""
    if not table.club_id:
        return set()
    is_called = exists().where(tables.c.id == table.id, _IS_CALLED)
    called = select(members.c.player_id).where(
        members.c.club_id == table.club_id, members.c.role >= ROLE_MEMBER, is_called
    )
    member_ids = set(await change.db.scalars(called))
    change.notice.changed_inboxes.extend(member_ids)
    return member_ids


def _needs_players(table: Table) -> bool:
    return bool(seating.seated_ids(table)) and any(map(seating.is_free, table.places))


def _topic(table: Table) -> str:
    return f"club-table:{table.id}"
