"""«Call the club»: a table that needs players, in the members' inboxes."""

from datetime import timedelta

from sqlalchemy import exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_MEMBER, ClubSettings
from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, ClubCall, Table
from kozel_lobby.clubs.schema import clubs, members
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import seating
from kozel_lobby.tables import store as table_store
from kozel_lobby.tables.schema import tables

MAX_SHOWN = 5
_IS_CALLED = tables.c.called_at > func.now() - timedelta(minutes=15)


async def call(change: Change, table: Table) -> None:
    await change.db.execute(update(tables).where(tables.c.id == table.id).values(called_at=func.now()))
    await notify_called_members(change, table)


async def notify_called_members(change: Change, table: Table) -> None:
    """Notifies the members' inboxes, if the club has lately been called to this table."""
    if table.club_id:
        is_called = exists().where(tables.c.id == table.id, _IS_CALLED)
        called = select(members.c.player_id).where(
            members.c.club_id == table.club_id, members.c.role >= ROLE_MEMBER, is_called
        )
        change.notice.changed_inboxes.extend(await change.db.scalars(called))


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
