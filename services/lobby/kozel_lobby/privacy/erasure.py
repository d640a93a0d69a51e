"""Deleting a player. What stays is a row with an id and no name, so that others' matches are whole.

Each feature gives its part in its `personal_data.py`.
"""

from datetime import timedelta

from kozel_lobby.accounts import personal_data as account_data
from kozel_lobby.accounts import store
from kozel_lobby.calls import personal_data as call_data
from kozel_lobby.chat import personal_data as chat_data
from kozel_lobby.clubs import personal_data as club_data
from kozel_lobby.clubs.roster import personal_data as roster_data
from kozel_lobby.meetings import personal_data as meeting_data
from kozel_lobby.moderation import personal_data as moderation_data
from kozel_lobby.people import personal_data as people_data
from kozel_lobby.queue import personal_data as queue_data
from kozel_lobby.storage.outbox import AccountDeleted
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import personal_data as table_data
from kozel_lobby.tables.open_tables import OpenTables
from kozel_lobby.telegram import personal_data as telegram_data

# Blanking the player's row waits for whoever is adding a row that refers to it. So clubs and bookings are
# locked before that, and such rows are deleted after it.
_STEPS = (
    roster_data.erase,
    club_data.erase,
    meeting_data.erase,
    moderation_data.keep_open_case,
    account_data.erase,
    people_data.erase,
    table_data.erase,
    queue_data.erase,
    chat_data.erase,
    telegram_data.erase,
    call_data.erase,
    moderation_data.erase,
)
_GUESTS_AT_ONCE = 500


class Erasure:
    def __init__(self, stores: Stores, open_tables: OpenTables) -> None:
        self._stores = stores
        self._open_tables = open_tables

    async def erase(self, player_id: str) -> None:
        """Runs every feature's step in one transaction. Raises ALREADY_SEATED during a match."""
        await self._open_tables.check_not_playing(player_id)
        await self._open_tables.leave_all(player_id)
        async with self._stores.change() as change:
            await store.lock_players(change.db, player_id)
            person = await store.get_person(change.db, player_id)
            for step in _STEPS:
                await step(change, person)
            await self._stores.notices.revoke(await store.end_sessions_of(change.db, player_id))
            change.outbox.append(AccountDeleted(player_id))

    async def erase_idle_guests(self, idle_for: timedelta) -> None:
        """Erases a batch of the guests who have not been seen for so long."""
        for _ in range(_GUESTS_AT_ONCE):
            async with self._stores.transaction() as db:
                player_id = await store.find_idle_guest(db, idle_for)
            if player_id is None:
                return
            await self.erase(player_id)
