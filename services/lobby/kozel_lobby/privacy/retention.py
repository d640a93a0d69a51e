"""What the lobby forgets, and when."""

from datetime import timedelta

from sqlalchemy import delete, func

from kozel_lobby.accounts import held_names
from kozel_lobby.accounts.password_tries import ADDRESS_LIFE
from kozel_lobby.accounts.schema import downloads, known_addresses, replaced_secrets
from kozel_lobby.accounts.store import REPEAT_LIFE
from kozel_lobby.chat.schema import remarks
from kozel_lobby.moderation import unread
from kozel_lobby.moderation.schema import reports
from kozel_lobby.moderation.store import REPORT_LIFE
from kozel_lobby.people import invitations
from kozel_lobby.privacy.downloads import DOWNLOAD_LIFE
from kozel_lobby.queue import abandonments
from kozel_lobby.queue.schema import leavings
from kozel_lobby.storage.schema import spent_requests
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import store as tables

# The archive has the match. The row serves only its link, its talk and one more.
_FINISHED_TABLE_LIFE = timedelta(days=30)
_TABLES_AT_ONCE = 20_000
_LIVES = {
    spent_requests: timedelta(days=1),
    leavings: abandonments.MEMORY,
    remarks: timedelta(days=30),
    reports: REPORT_LIFE,
    known_addresses: ADDRESS_LIFE,
    replaced_secrets: REPEAT_LIFE,
    downloads: DOWNLOAD_LIFE,
}


async def forget_the_old(stores: Stores) -> None:
    async with stores.change() as change:
        await invitations.drop_the_old(change)
        await tables.delete_finished_older_than(change.db, _FINISHED_TABLE_LIFE, _TABLES_AT_ONCE)
        await held_names.forget_the_lapsed(change.db)
        await unread.forget_past_bans(change.db)
        for table, life in _LIVES.items():
            await change.db.execute(delete(table).where(table.c.created_at < func.now() - life))
