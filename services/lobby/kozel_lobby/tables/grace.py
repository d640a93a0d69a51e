"""After an outage of ours, nobody loses a seat or a table until they have had time to come back."""

from collections.abc import Collection
from datetime import UTC, datetime

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.storage import outages
from kozel_lobby.storage.stores import Stores
from kozel_runtime.contracts.presence import ONLINE_SECONDS

# The grace for deadlines of hours and days. It outlasts the 5 minutes in which a delayed result comes again.
LONG_GRACE_SECONDS = 600


class Grace:
    def __init__(self, stores: Stores, time_scale: float) -> None:
        self._stores = stores
        self._scale = time_scale

    async def absent_among(self, player_ids: Collection[str]) -> set[str] | None:
        """Returns those who are not online, or None if an outage of ours may be why some are not."""
        absent = set(player_ids) - await self._stores.presence.online(player_ids)
        if absent:
            async with self._stores.transaction() as db:
                if (await outages.read_uptime(db)).seconds_up < ONLINE_SECONDS * self._scale:
                    return None
        return absent

    async def deadline_clock(self, db: AsyncConnection, grace_seconds: float) -> datetime | None:
        """Returns the time to judge deadlines by, or None until the site has worked for so long."""
        uptime = await outages.read_uptime(db)
        if uptime.seconds_up < grace_seconds * self._scale:
            return None
        return datetime.fromtimestamp(uptime.worked_at, UTC)
