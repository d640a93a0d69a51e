"""Deleting what has been kept long enough. Each feature gives its part in its `personal_data.py`."""

from datetime import timedelta

from kozel_lobby.accounts import personal_data as account_data
from kozel_lobby.arrangements import personal_data as arrangement_data
from kozel_lobby.calls import personal_data as call_data
from kozel_lobby.chat import personal_data as chat_data
from kozel_lobby.club_evenings import personal_data as evening_data
from kozel_lobby.clubs import ladder_matches
from kozel_lobby.meetings import personal_data as meeting_data
from kozel_lobby.moderation import personal_data as moderation_data
from kozel_lobby.people import personal_data as people_data
from kozel_lobby.privacy.downloads import DOWNLOAD_LIFE
from kozel_lobby.privacy.schema import downloads
from kozel_lobby.queue import personal_data as queue_data
from kozel_lobby.storage.queries import delete_older_than
from kozel_lobby.storage.schema import spent_requests
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import personal_data as table_data
from kozel_lobby.telegram import personal_data as telegram_data

_STEPS = (
    people_data.delete_expired,
    ladder_matches.keep_clubs_of_old_tables,
    table_data.delete_expired,
    account_data.delete_expired,
    queue_data.delete_expired,
    chat_data.delete_expired,
    call_data.delete_expired,
    telegram_data.delete_expired,
    meeting_data.delete_expired,
    evening_data.delete_expired,
    arrangement_data.delete_expired,
    moderation_data.delete_expired,
)
_SPENT_REQUEST_LIFE = timedelta(days=1)
_STATEMENT_SECONDS = 60


async def delete_expired(stores: Stores) -> None:
    """Runs every feature's step in one transaction, and deletes old request ids and download links."""
    async with stores.change(seconds=_STATEMENT_SECONDS) as change:
        for step in _STEPS:
            await step(change)
        await delete_older_than(change.db, spent_requests, _SPENT_REQUEST_LIFE)
        await delete_older_than(change.db, downloads, DOWNLOAD_LIFE)
