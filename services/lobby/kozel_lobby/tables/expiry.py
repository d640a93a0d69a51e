"""The jobs that free seats and close tables which have been held for too long."""

from datetime import timedelta

from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import store
from kozel_lobby.tables.grace import LONG_GRACE_SECONDS, Grace
from kozel_lobby.tables.open_tables import OpenTables

GATHERING_LIFE = timedelta(hours=24)
KEPT_SEAT_LIFE = timedelta(minutes=2)


class Expiry:
    def __init__(self, stores: Stores, open_tables: OpenTables, grace: Grace, time_scale: float) -> None:
        self._stores = stores
        self._open_tables = open_tables
        self._grace = grace
        self._scale = time_scale

    async def free_kept_seats(self) -> None:
        """Frees seats in the hall that have been kept for long, so that strangers need not wait."""
        async with self._stores.transaction() as db:
            now = await self._grace.deadline_clock(db, KEPT_SEAT_LIFE.total_seconds())
            if now is None:
                return
            lapsed = await store.public_seats_kept_before(db, now - KEPT_SEAT_LIFE * self._scale)
        for table_id, player_id in lapsed:
            await self._open_tables.decline_seat(table_id, player_id)

    async def close_old_tables(self) -> None:
        """Deletes tables that never filled."""
        async with self._stores.change() as change:
            db = change.db
            now = await self._grace.deadline_clock(db, LONG_GRACE_SECONDS)
            if now is None:
                return
            change.notice.changed_table_ids.extend(
                await store.delete_gathering_before(db, now - GATHERING_LIFE)
            )
