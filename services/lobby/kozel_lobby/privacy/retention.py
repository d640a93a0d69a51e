"""Deleting what has been kept long enough. Each feature gives its part in its `personal_data.py`."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta

from kozel_lobby.accounts.schema import downloads
from kozel_lobby.privacy.downloads import DOWNLOAD_LIFE
from kozel_lobby.storage.queries import delete_older_than
from kozel_lobby.storage.schema import spent_requests
from kozel_lobby.storage.stores import Change, Stores

RetentionStep = Callable[[Change], Awaitable[None]]
_SPENT_REQUEST_LIFE = timedelta(days=1)
_STATEMENT_SECONDS = 60


async def delete_expired(stores: Stores, steps: Sequence[RetentionStep]) -> None:
    """Runs every feature's step in one transaction, and deletes old request ids and download links."""
    async with stores.change(seconds=_STATEMENT_SECONDS) as change:
        for step in steps:
            await step(change)
        await delete_older_than(change.db, spent_requests, _SPENT_REQUEST_LIFE)
        await delete_older_than(change.db, downloads, DOWNLOAD_LIFE)
