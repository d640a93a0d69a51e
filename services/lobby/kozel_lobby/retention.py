"""What the lobby forgets, and when."""

from datetime import timedelta

from sqlalchemy import delete, func

from kozel_lobby import schema
from kozel_lobby.people import invitations
from kozel_lobby.queue import leaving
from kozel_lobby.stores import Stores

_LIVES = {
    schema.spent_requests: timedelta(days=1),
    schema.leavings: leaving.MEMORY,
    schema.remarks: timedelta(days=30),
    schema.reports: timedelta(days=90),
}


async def forget_the_old(stores: Stores) -> None:
    async with stores.change() as change:
        await invitations.drop_the_old(change)
        for table, life in _LIVES.items():
            await change.db.execute(delete(table).where(table.c.created_at < func.now() - life))
